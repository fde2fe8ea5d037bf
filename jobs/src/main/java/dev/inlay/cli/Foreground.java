package dev.inlay.cli;

import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.local.ScratchFolder;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;

/** Runs a job for the user at the command line: with progress, Ctrl-C and a closing summary. */
final class Foreground {
  /** Work that stops its job and cleans up when its thread is interrupted. */
  interface Work<T> {
    T run(Configuration conf, JobListener listener) throws IOException;
  }

  private static final long CLEAN_UP_SECONDS = 60;

  private Foreground() {}

  static void run(Work<JobResult> work, Configuration conf, Console console) throws IOException {
    console.tell(summary(complete(work, conf, console)));
  }

  /** For steps that may drop, pair or group rows, and do not count those that they read. */
  static void runSteps(Work<JobResult> work, Configuration conf, Console console)
      throws IOException {
    JobResult result = complete(work, conf, console);
    console.tell(summary(Display.count(result.rowsWritten(), "row") + " written", "", result));
  }

  private static JobResult complete(Work<JobResult> work, Configuration conf, Console console)
      throws IOException {
    JobResult result = call(work, conf, console);
    console.report().add(result);
    return result;
  }

  /** For work that has no closing summary. */
  static <T> T call(Work<T> work, Configuration conf, Console console) throws IOException {
    // Hadoop's own hook would close the file systems under the clean-up.
    conf.setBoolean(CommonConfigurationKeysPublic.FS_AUTOMATIC_CLOSE_KEY, false);
    Thread worker = Thread.currentThread();
    CountDownLatch ended = new CountDownLatch(1);
    Thread hook = new Thread(() -> stop(worker, ended), "inlay-stop");
    Runtime.getRuntime().addShutdownHook(hook);
    try (Progress progress = new Progress(console)) {
      return work.run(conf, progress);
    } finally {
      ended.countDown();
      remove(hook);
    }
  }

  private static void stop(Thread worker, CountDownLatch ended) {
    worker.interrupt();
    try {
      ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    // Tasks may have written more since the folder's own hook ran.
    ScratchFolder.removeAll();
  }

  private static void remove(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is what ended the work.
    }
  }

  static String summary(JobResult result) {
    return summary(
        Display.count(result.rowsRead(), "row")
            + " read, "
            + Display.number(result.rowsWritten())
            + " written",
        Display.number(Math.round(result.rowsRead() / seconds(result))) + " rows/s, ",
        result);
  }

  private static String summary(String rows, String rate, JobResult result) {
    double seconds = seconds(result);
    return String.format(
        Locale.ROOT,
        "%s, %s rejected%s.\n%s, %s, in %s (%s%s/s read).",
        rows,
        Display.number(result.rowsRejected()),
        unlessNone(result.rowsSkipped(), "skipped")
            + unlessNone(result.rowsFiltered(), "filtered")
            + unlessNone(result.rowsSuperseded(), "superseded")
            + unlessNone(result.rowsReplaced(), "older replaced"),
        Display.count(result.files(), "file"),
        ByteSizes.format(result.bytesWritten()),
        seconds < 60
            ? String.format(Locale.ROOT, "%.1f s", seconds)
            : Display.clock(result.elapsed()),
        rate,
        ByteSizes.format(Math.round(result.bytesRead() / seconds)));
  }

  private static String unlessNone(long rows, String fate) {
    return rows == 0 ? "" : ", " + Display.number(rows) + " " + fate;
  }

  private static double seconds(JobResult result) {
    return Math.max(result.elapsed().toMillis(), 1) / 1000.0;
  }
}
