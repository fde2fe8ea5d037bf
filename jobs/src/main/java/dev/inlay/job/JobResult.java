package dev.inlay.job;

import java.time.Duration;

/**
 * What a job did. The rows read are those written, rejected, skipped, filtered and superseded.
 *
 * @param rowsRead good and bad records in the input
 * @param rowsWritten those that are in the output now. An upsert does not count the older rows that
 *     it moves.
 * @param rowsRejected bad records that the controlled policy set aside
 * @param rowsSkipped bad records that the lenient policy passed over
 * @param files how many data files were written
 * @param bytesRead the stored size of the input
 * @param bytesWritten the size of the new data files
 * @param elapsed from the call until the output was published
 * @param rowsFiltered good records that the input's condition dropped
 * @param rowsSuperseded good records that lost to another row of their key; see {@link Keep}
 * @param rowsReplaced rows that the dataset had, and that lost in the same way
 * @param filesRead how many files the input has, less any that were loaded before or pruned
 */
public record JobResult(
    long rowsRead,
    long rowsWritten,
    long rowsRejected,
    long rowsSkipped,
    int files,
    long bytesRead,
    long bytesWritten,
    Duration elapsed,
    long rowsFiltered,
    long rowsSuperseded,
    long rowsReplaced,
    int filesRead) {
  /**
   * A result in which no row was filtered, superseded or replaced, and no input file is counted.
   */
  public JobResult(
      long rowsRead,
      long rowsWritten,
      long rowsRejected,
      long rowsSkipped,
      int files,
      long bytesRead,
      long bytesWritten,
      Duration elapsed) {
    this(
        rowsRead,
        rowsWritten,
        rowsRejected,
        rowsSkipped,
        files,
        bytesRead,
        bytesWritten,
        elapsed,
        0,
        0,
        0,
        0);
  }

  /** The figures of both jobs together. */
  public JobResult plus(JobResult other) {
    return new JobResult(
        rowsRead + other.rowsRead,
        rowsWritten + other.rowsWritten,
        rowsRejected + other.rowsRejected,
        rowsSkipped + other.rowsSkipped,
        files + other.files,
        bytesRead + other.bytesRead,
        bytesWritten + other.bytesWritten,
        elapsed.plus(other.elapsed),
        rowsFiltered + other.rowsFiltered,
        rowsSuperseded + other.rowsSuperseded,
        rowsReplaced + other.rowsReplaced,
        filesRead + other.filesRead);
  }
}
