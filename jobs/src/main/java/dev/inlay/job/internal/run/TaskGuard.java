package dev.inlay.job.internal.run;

import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.job.internal.local.LocalRunner;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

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
    Claims claims = Claims.open(conf);
    try (claims) {
      if (!LocalTasks.enter(task.getJobID())
          || notes.summaries().stream().anyMatch(note -> makesPointless(note, order, conf))) {
        task.getCounter(JobCounter.STOPPED_TASKS).increment(1);
      } else {
        int columns = conf.getInt(JobRunner.COLUMNS, 0);
        Claims.claim(
            Claims.Use.COLUMNS, columns * Footprint.COLUMN, () -> Footprint.table(columns));
        work.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      Failure failure = Failure.of(e, order);
      if (!report(failure, e, notes, task) || failure.kind() == Failure.Kind.ACCIDENT) {
        throw e;
      }
      task.getCounter(JobCounter.STOPPED_TASKS).increment(1);
    } finally {
      LocalTasks.leave();
    }
  }

  private static boolean makesPointless(Failure note, long order, Configuration conf) {
    return switch (note.kind()) {
      // Every split is still read, so that one more attempt is enough.
      case READ_WHOLE, WIDEN -> order == AFTER_ALL_SPLITS;
      case DATA, USAGE -> note.order() < order;
      case CRAMPED, TOO_LARGE -> true;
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
      LocalTasks.keep(task.getJobID(), failure);
      return false;
    }
  }
}
