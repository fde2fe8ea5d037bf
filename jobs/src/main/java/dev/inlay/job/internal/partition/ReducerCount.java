package dev.inlay.job.internal.partition;

import static dev.inlay.output.parquet.internal.FileCutter.ceilingOf;
import static dev.inlay.output.parquet.internal.ParquetSettings.UNLIMITED;

import dev.inlay.output.parquet.internal.ParquetSettings;

/**
 * How many reducers a job can have. Each ends with a file that is not full, and too many of those
 * would break a promise: that files are at most 1.25 times as many as the row limit needs, and that
 * they average over a quarter of the byte limit.
 */
final class ReducerCount {
  private static final double FILE_ALLOWANCE = 1.25;

  /** How far off a sample is expected to be, in the rows of the input or of one reducer. */
  private static final double SAMPLE_ERROR = 0.1;

  /** Few tables compress better than this. */
  private static final int GREATEST_COMPRESSION = 16;

  private final long rowLimit;
  private final long byteLimit;

  ReducerCount(ParquetSettings settings) {
    rowLimit = settings.rowLimit();
    byteLimit = settings.byteLimit();
  }

  /** The most, up to {@code wanted}, that are likely to keep the promises for such an input. */
  int likely(int wanted, long rows, long rowBytes) {
    int reducers = (int) Math.min(wanted, forBytes(rowBytes / GREATEST_COMPRESSION));
    long fewestRows = (long) ((double) rows * (1 - SAMPLE_ERROR));
    long mostRows = (long) ((double) rows * (1 + SAMPLE_ERROR));
    while (reducers > forRows(fewestRows)
        && reducers * ceilingOf(mostRows / reducers + 1, rowLimit) > allowedFiles(fewestRows)) {
      reducers--;
    }
    return reducers;
  }

  /**
   * Given what a job really wrote, how many reducers keep the promises however the rows fall among
   * them: {@code used} if it kept them, and otherwise fewer.
   */
  int certain(int used, long rows, long bytes, int files, long filesNeeded) {
    long most = used;
    if (rowLimit != UNLIMITED && filesNeeded > allowedFiles(rows)) {
      most = Math.min(most, forRows(rows));
    }
    boolean rowsDecided = filesNeeded > used;
    if (byteLimit != UNLIMITED && files > 1 && bytes / files <= byteLimit / 4 && !rowsDecided) {
      most = Math.min(most, forBytes(bytes / 2));
    }
    return (int) most;
  }

  private long allowedFiles(long rows) {
    return (long) Math.ceil(FILE_ALLOWANCE * (double) rows / (double) rowLimit);
  }

  private long forRows(long rows) {
    return rowLimit == UNLIMITED
        ? Integer.MAX_VALUE
        : 1 + (long) ((FILE_ALLOWANCE - 1) * (double) rows / (double) rowLimit);
  }

  private long forBytes(long bytes) {
    return byteLimit == UNLIMITED ? Integer.MAX_VALUE : 1 + bytes / byteLimit;
  }
}
