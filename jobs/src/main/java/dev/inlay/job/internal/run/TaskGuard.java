package dev.inlay.job.internal.run;

import dev.inlay.job.internal.local.LocalRunner;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task's work and reports its failure to the {@link JobRunner}.
 *
 * <p>A fault in the data does not fail the task. Hadoop would try it three more times and then kill
 * the others, and the error shown would be whichever came first in time. Instead the tasks before
 * it in the input finish, those after it do nothing, and the client reports the earliest fault.
 */
public final class TaskGuard {
  /** The order of a reducer: after every split. */
  public static final long AFTER_ALL_SPLITS = Long.MAX_VALUE;

  /** The tasks at work in this process, by job. */
  private static final Map<JobID, Integer> RUNNING = new ConcurrentHashMap<>();

  /** Failures that could not be written, as on a full disk, for a client in this process. */
  private static final Map<JobID, Failure> UNREPORTED = new ConcurrentHashMap<>();

  /** A task's work. */
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private TaskGuard() {}

  /** Does the work, unless the job is lost already. Outside Inlay's jobs it just does the work. */
  public static void run(TaskAttemptContext task, long order, Work work)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    if (conf.get(JobRunner.SCRATCH) == null) {
      work.run();
      return;
    }
    FailureNotes notes = new FailureNotes(conf);
    RUNNING.merge(task.getJobID(), 1, Integer::sum);
    try {
      if (notes.summaries().stream().anyMatch(note -> makesPointless(note, order, conf))) {
        task.getCounter(JobCounter.STOPPED_TASKS).increment(1);
      } else {
        work.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      Failure failure = Failure.of(e, order);
      if (!report(failure, e, notes, task) || failure.kind() == Failure.Kind.ACCIDENT) {
        throw e;
      }
      task.getCounter(JobCounter.STOPPED_TASKS).increment(1);
    } finally {
      RUNNING.compute(task.getJobID(), (job, tasks) -> tasks == 1 ? null : tasks - 1);
    }
  }

  private static boolean makesPointless(Failure note, long order, Configuration conf) {
    return switch (note.kind()) {
      // Every split is still read, so that one more attempt is enough.
      case READ_WHOLE, WIDEN -> order == AFTER_ALL_SPLITS;
      case DATA, USAGE -> note.order() < order;
      // A cluster tries the task again.
      case ACCIDENT -> LocalRunner.isLocal(conf);
    };
  }

  private static boolean report(
      Failure failure, Throwable thrown, FailureNotes notes, TaskAttemptContext task) {
    try {
      notes.add(failure, task.getTaskAttemptID());
      return true;
    } catch (IOException e) {
      thrown.addSuppressed(e);
      UNREPORTED.putIfAbsent(task.getJobID(), failure);
      return false;
    }
  }

  static @Nullable Failure takeUnreported(JobID job) {
    return UNREPORTED.remove(job);
  }

  static boolean isRunningHere(JobID job) {
    return RUNNING.containsKey(job);
  }
}
