package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.PartitionProgress;
import dev.inlay.dataset.ProgressListener;
import dev.inlay.job.JobListener;
import dev.inlay.job.internal.run.Stage;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** Tells a call's listeners how its jobs are going. */
final class Tracker implements JobListener {
  private static final long NANOS_BETWEEN_LOOKS = 100_000_000;

  /** The counter that tasks keep. */
  enum Count {
    PARTITIONS
  }

  private final Settings settings;
  private final int expectedJobs;
  private final Set<String> warned = new HashSet<>();
  private int jobsBegun;
  private @Nullable Job job;
  private Instant start = Instant.EPOCH;
  private int total;
  private int completed;
  private long lastLook;

  Tracker(Settings settings, int expectedJobs) {
    this.settings = settings;
    this.expectedJobs = expectedJobs;
  }

  void restart() {
    jobsBegun = 0;
    job = null;
  }

  /** The next job's share of the whole call. */
  Stage nextStage(String name) {
    double done = Math.min(jobsBegun++, expectedJobs - 1);
    return new Stage(name, done / expectedJobs, (done + 1) / expectedJobs);
  }

  /** Follows a job that is about to read so many partitions. */
  void follow(Job next, int partitions) {
    job = next;
    total = partitions;
    completed = 0;
    start = Instant.now();
    lastLook = System.nanoTime();
  }

  /** The job that was followed has read everything. */
  void finish() {
    job = null;
    report(total);
  }

  @Override
  public void progress(String stage, double fraction) {
    settings.listener().progress(stage, fraction);
    if (job == null
        || settings.progress().equals(ProgressListener.OFF)
        || System.nanoTime() - lastLook < NANOS_BETWEEN_LOOKS) {
      return;
    }
    lastLook = System.nanoTime();
    try {
      Counters counters = job.getCounters();
      if (counters != null) {
        report((int) Math.min(total, counters.findCounter(Count.PARTITIONS).getValue()));
      }
    } catch (IOException e) {
      // The job itself is not at fault, and the count is made up when it ends.
      job = null;
    }
  }

  private void report(int count) {
    Instant now = Instant.now();
    while (completed < count) {
      settings.progress().completed(new PartitionProgress(++completed, total, start, now));
    }
  }

  @Override
  public void notice(String message) {
    settings.listener().notice(message);
  }

  @Override
  public void warning(String message) {
    if (warned.add(message)) {
      settings.listener().warning(message);
    }
  }
}
