package dev.inlay.job.internal.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.mapreduce.JobID;
import org.jspecify.annotations.Nullable;

/** What a client and the tasks that run in its own process can tell each other directly. */
final class LocalTasks {
  private static final Map<Thread, JobID> AT_WORK = new HashMap<>();
  private static final Set<JobID> STOPPED = new HashSet<>();

  /** Failures that could not be written down, as on a full disk. */
  private static final Map<JobID, Failure> UNREPORTED = new HashMap<>();

  private LocalTasks() {}

  /** Notes that this thread works for a job; false if the job has been stopped. */
  static synchronized boolean enter(JobID job) {
    AT_WORK.put(Thread.currentThread(), job);
    return !STOPPED.contains(job);
  }

  static synchronized void leave() {
    AT_WORK.remove(Thread.currentThread());
  }

  /** Interrupts the job's tasks that are at work, and makes the others do nothing. */
  static synchronized void stop(JobID job) {
    STOPPED.add(job);
    AT_WORK.forEach(
        (thread, employer) -> {
          if (employer.equals(job)) {
            thread.interrupt();
          }
        });
  }

  static synchronized void keep(JobID job, Failure failure) {
    UNREPORTED.putIfAbsent(job, failure);
  }

  /** Forgets a job that has ended, and returns a failure that was kept for it. */
  static synchronized @Nullable Failure forget(JobID job) {
    STOPPED.remove(job);
    return UNREPORTED.remove(job);
  }
}
