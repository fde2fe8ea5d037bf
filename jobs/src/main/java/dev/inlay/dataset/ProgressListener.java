package dev.inlay.dataset;

import dev.inlay.error.UsageException;
import java.io.PrintStream;

/** Hears of each partition that a job completes, on the thread that runs the job. */
@FunctionalInterface
public interface ProgressListener {
  /** Hears nothing. */
  ProgressListener OFF = progress -> {};

  /** Called once for each count from 1 to the total, and afresh for each job. */
  void completed(PartitionProgress progress);

  /** Prints a line with the count and the time left. */
  static ProgressListener printing(PrintStream out) {
    return printing(out, "{completed} of {total} partitions ({percent}%), {tremaining} left");
  }

  /** Prints a line as {@link PartitionProgress#format} makes it. */
  static ProgressListener printing(PrintStream out, String template) {
    return progress -> out.println(progress.format(template));
  }

  /** A listener that passes on only every so many partitions, and the last. */
  default ProgressListener every(int partitions) {
    if (partitions < 1) {
      throw new UsageException("Progress cannot be told every " + partitions + " partitions.");
    }
    return progress -> {
      if (progress.completed() % partitions == 0 || progress.completed() == progress.total()) {
        completed(progress);
      }
    };
  }
}
