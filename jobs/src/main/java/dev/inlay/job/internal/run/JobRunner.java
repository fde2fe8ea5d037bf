package dev.inlay.job.internal.run;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.DoubtNotes;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.SiteKeys;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.JobListener;
import dev.inlay.job.internal.cluster.Capacity;
import dev.inlay.job.internal.cluster.Containers;
import dev.inlay.job.internal.cluster.SmallJobs;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.output.internal.Staging;
import dev.inlay.output.parquet.internal.WriterMemory;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;

/** Runs the MapReduce jobs of one command. Their tasks have to use {@link TaskGuard}. */
public final class JobRunner {
  static final String SCRATCH = "inlay.job.scratch";

  /** How many columns the widest input has. */
  static final String COLUMNS = "inlay.job.columns";

  private static final int LOCAL_POLL_MILLIS = 4;
  private static final int CLUSTER_POLL_MILLIS = 250;
  private static final int KILL_WAIT_MILLIS = 10_000;

  private final Configuration conf;
  private final Path folder;
  private final JobListener listener;

  /** A command may read its input more than once. */
  private final Set<String> doubtsTold = new HashSet<>();

  private int jobs;
  private boolean placed;

  /** Work on an input that may have to be done again, under a revised plan. */
  public interface Attempt<T> {
    T run(ScanPlan plan) throws IOException;
  }

  /** Jobs that may have to be run again, with more room for each task. */
  public interface Jobs<T> {
    T run() throws IOException;
  }

  /**
   * Takes a {@link #prepare}d configuration, and a folder that tasks can reach and others clear.
   */
  public JobRunner(Configuration conf, Path folder, JobListener listener) {
    this.conf = conf;
    this.folder = folder;
    this.listener = listener;
  }

  /** A copy of the user's configuration, tuned if jobs will run in this process. */
  public static Configuration prepare(Configuration settings) {
    Configuration conf = new JobConf(settings);
    LocalRunner.tune(conf);
    closeFilesPromptly(conf);
    return conf;
  }

  /**
   * Closing a file on HDFS waits 400 ms whenever the name node has not yet heard of its last block.
   * The waits double, so with more of them the patience in all is no less.
   */
  private static void closeFilesPromptly(Configuration conf) {
    String prefix = "dfs.client.block.write.locateFollowingBlock.";
    if (!SiteKeys.isSet(conf, prefix + "initial.delay.ms")
        && !SiteKeys.isSet(conf, prefix + "retries")) {
      conf.setInt(prefix + "initial.delay.ms", 7);
      conf.setInt(prefix + "retries", 11);
    }
  }

  public Configuration configuration() {
    return conf;
  }

  public JobListener listener() {
    return listener;
  }

  /**
   * Settles, before the first job, where those of a command that reads these scans will run, and
   * fits the {@link #configuration} to that place.
   */
  public void place(List<ScanPlan> scans) throws IOException {
    if (!placed && !LocalRunner.isLocal(conf)) {
      placed = true;
      chooseClientOrCluster(scans);
    }
    makeRoomForColumns(scans);
  }

  private void chooseClientOrCluster(List<ScanPlan> scans) throws IOException {
    if (SmallJobs.suitsClient(scans, conf)) {
      SmallJobs.moveToClient(conf);
      listener.notice(
          "The input is small, so this runs in the client. Set %s to 0 to use the cluster."
              .formatted(SmallJobs.MOST_BYTES));
    } else {
      Capacity.measure(conf);
      Containers.tune(conf);
    }
  }

  private void makeRoomForColumns(List<ScanPlan> scans) {
    int columns = scans.stream().mapToInt(scan -> Footprint.leaves(scan.schema())).max().orElse(0);
    conf.setInt(COLUMNS, Math.max(columns, conf.getInt(COLUMNS, 0)));
    if (LocalRunner.isLocal(conf)) {
      TaskMemory.reserveIfSpare(
          columns * Footprint.COLUMN + WriterMemory.wantedRoom(columns), conf);
    }
  }

  /** A job with a {@link #scratch} folder of its own. */
  public Job newJob(String name) throws IOException {
    Job job = OwnJobs.create(conf, "inlay " + name);
    if (!LocalRunner.isLocal(conf) && job.getJar() == null) {
      job.setJarByClass(JobRunner.class);
    }
    ConfText.set(job.getConfiguration(), SCRATCH, new Path(folder, "job-" + jobs++).toString());
    LocalRunner.fit(job.getConfiguration());
    return job;
  }

  /** A place for work that a run with {@code --resume} takes over if this one is killed. */
  public Path kept(String name) {
    return new Path(new Path(folder, Staging.KEPT), name);
  }

  /** Where a job's client and tasks may leave files for each other. */
  public static Path scratch(Configuration jobConf) {
    return new Path(Objects.requireNonNull(ConfText.get(jobConf, SCRATCH)));
  }

  /** Tells the plan's warnings and makes the attempt; again if its tasks need another plan. */
  public <T> T replanning(ScanPlan first, Attempt<T> attempt) throws IOException {
    place(List.of(first));
    for (ScanPlan plan = first; ; ) {
      plan.warnings().forEach(listener::warning);
      try {
        ScanPlan current = plan;
        return refitting(() -> attempt.run(current));
      } catch (PlanOutgrown outgrown) {
        plan = plan.revise(outgrown.causes);
      }
    }
  }

  /** Runs the jobs; again, with fewer tasks or smaller buffers, if a task needs more room. */
  public <T> T refitting(Jobs<T> work) throws IOException {
    while (true) {
      try {
        return work.run();
      } catch (Cramped cramped) {
        int before = LocalRunner.threads(conf);
        // Twice, so that data that keeps growing does not start the job again and again.
        TaskMemory.reserve(2 * cramped.room, conf);
        listener.notice(
            "A task needs more of the heap, so the work starts again with "
                + (LocalRunner.isLocal(conf) && LocalRunner.threads(conf) < before
                    ? LocalRunner.threads(conf) + " at once."
                    : "smaller buffers."));
      }
    }
  }

  /** Runs a job to its end, and throws what its tasks met. */
  public Counters run(Job job, Stage stage) throws IOException {
    String earlierWrite = NamedOutput.latestFailure();
    JobStatus status;
    try {
      job.submit();
      status = follow(job, stage);
    } catch (InterruptedException e) {
      kill(job);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The job was stopped.");
    } catch (ClassNotFoundException e) {
      throw new IOException("The job needs a class that is missing: " + e.getMessage(), e);
    } catch (IOException | RuntimeException e) {
      // An interrupt that lands in a call to the cluster comes out as one of these.
      boolean interrupted = Thread.interrupted() || e.getCause() instanceof InterruptedException;
      try {
        kill(job);
      } catch (IOException unreachable) {
        e.addSuppressed(unreachable);
      }
      if (!interrupted) {
        throw e;
      }
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The job was stopped.");
    }
    Counters counters = status.getState() == JobStatus.State.SUCCEEDED ? job.getCounters() : null;
    if (counters != null && counters.findCounter(JobCounter.STOPPED_TASKS).getValue() == 0) {
      DoubtNotes.warnings(counters, job.getConfiguration()).stream()
          .filter(doubtsTold::add)
          .forEach(listener::warning);
      return counters;
    }
    FailureNotes notes = new FailureNotes(job.getConfiguration());
    List<Failure> failures = new ArrayList<>(notes.all());
    if (status.getState() == JobStatus.State.FAILED && !LocalRunner.isLocal(conf)) {
      // The other notes may be of accidents that a retry overcame.
      Failure fatal = Diagnostics.ofFatalAttempt(job, status, notes);
      if (fatal != null && fatal.kind() == Failure.Kind.ACCIDENT) {
        failures.add(0, fatal);
      }
    }
    Failure unreported = LocalTasks.forget(job.getJobID());
    if (unreported != null) {
      failures.add(unreported);
    }
    String write = NamedOutput.latestFailure();
    if (failures.isEmpty()
        && LocalRunner.isLocal(conf)
        && write != null
        && !write.equals(earlierWrite)) {
      failures.add(Failure.of(new IOException(write), TaskGuard.AFTER_ALL_SPLITS));
    }
    discard(job);
    throw explain(failures, status);
  }

  /** Deletes what a job left in its scratch folder. */
  public void discard(Job job) throws IOException {
    Path scratch = scratch(job.getConfiguration());
    scratch.getFileSystem(conf).delete(scratch, true);
  }

  private JobStatus follow(Job job, Stage stage) throws IOException, InterruptedException {
    boolean local = LocalRunner.isLocal(conf);
    long began = System.currentTimeMillis();
    double mapShare = job.getNumReduceTasks() == 0 ? 1 : 0.5;
    for (JobStatus status = job.getStatus(); ; status = job.getStatus()) {
      if (status.isJobComplete()) {
        return status;
      }
      // Hadoop counts a reducer's fetching and merging as two thirds of its work.
      double reduced = Math.max(0, 3 * status.getReduceProgress() - 2);
      double done = mapShare * status.getMapProgress() + (1 - mapShare) * reduced;
      listener.progress(
          status.getMapProgress() < 1 ? stage.mapping() : stage.reducing(),
          stage.from() + done * (stage.to() - stage.from()));
      // Asking takes a core from the tasks, and is worth less the longer they have run.
      long patience = (System.currentTimeMillis() - began) / 100;
      Thread.sleep(
          local
              ? Math.min(CLUSTER_POLL_MILLIS, LOCAL_POLL_MILLIS + patience)
              : CLUSTER_POLL_MILLIS);
    }
  }

  /** Waits for the tasks to end, so that none writes into a folder that is being cleared. */
  private void kill(Job job) throws IOException {
    if (job.getJobID() == null) {
      return;
    }
    try {
      if (LocalRunner.isLocal(conf)) {
        // The local runner's own kill reports the end while tasks are still at work.
        LocalTasks.stop(job.getJobID());
        if (awaitEnd(job)) {
          LocalTasks.forget(job.getJobID());
          return;
        }
      }
      job.killJob();
      awaitEnd(job);
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    } catch (IllegalStateException neverSubmitted) {
      return;
    }
  }

  private static boolean awaitEnd(Job job) throws IOException, InterruptedException {
    long deadline = System.currentTimeMillis() + KILL_WAIT_MILLIS;
    while (!job.isComplete() && System.currentTimeMillis() < deadline) {
      Thread.sleep(LOCAL_POLL_MILLIS);
    }
    return job.isComplete();
  }

  private static IOException explain(List<Failure> failures, JobStatus status) {
    // A split that began in the wrong place finds faults that are not there.
    List<Failure> misread =
        failures.stream().filter(f -> f.kind() == Failure.Kind.READ_WHOLE).toList();
    if (!misread.isEmpty()) {
      return new PlanOutgrown(misread);
    }
    for (Failure failure : failures) {
      if (failure.kind() == Failure.Kind.TOO_LARGE) {
        return failure.asException();
      }
    }
    // Earlier splits may not have been read, so a fault that was found may not be the first.
    List<Failure> cramped =
        failures.stream().filter(f -> f.kind() == Failure.Kind.CRAMPED).toList();
    if (!cramped.isEmpty()) {
      return new Cramped(cramped);
    }
    Failure fault =
        failures.stream()
            .filter(f -> f.kind() == Failure.Kind.DATA || f.kind() == Failure.Kind.USAGE)
            .findFirst()
            .orElse(null);
    if (fault != null) {
      return fault.asException();
    }
    if (failures.stream().anyMatch(Failure::isReplan)) {
      return new PlanOutgrown(failures.stream().filter(Failure::isReplan).toList());
    }
    if (!failures.isEmpty()) {
      return failures.get(0).asException();
    }
    String diagnosis = status.getFailureInfo();
    return new IOException(
        "The job %s ended as %s. %s"
            .formatted(
                status.getJobID(),
                status.getState(),
                diagnosis == null || diagnosis.equals("NA")
                    ? "Hadoop's log says why, with Level.INFO."
                    : Diagnostics.brief(diagnosis.strip())));
  }

  /** What {@link #run} throws for {@link #refitting} to catch. */
  private static final class Cramped extends IOException {
    private static final long serialVersionUID = 1;
    private final long room;

    Cramped(List<Failure> failures) {
      super(failures.get(0).message());
      room = failures.stream().mapToLong(f -> Long.parseLong(f.finding())).max().orElseThrow();
    }
  }

  /** What {@link #run} throws for {@link #replanning} to catch. */
  private static final class PlanOutgrown extends IOException {
    private static final long serialVersionUID = 1;
    private final List<ReplanException> causes;

    PlanOutgrown(List<Failure> failures) {
      super(failures.get(0).message());
      causes = failures.stream().map(Failure::asReplan).toList();
    }
  }
}
