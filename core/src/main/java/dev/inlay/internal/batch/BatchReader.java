package dev.inlay.internal.batch;

import java.io.IOException;

/**
 * A reader of rows that can also decode many at once. It gives only good rows so. Whatever else
 * comes next, be it the end, a bad record or a row that it cannot take in bulk, is left to be read
 * as one row. So every fault is met in the same way, and at its exact place.
 */
public interface BatchReader {
  /**
   * Sets the values of up to {@code most} rows, from the row {@code at} on, and moves past them.
   *
   * @return how many; 0 if the next has to be read on its own
   */
  int read(ColumnVector[] columns, int at, int most) throws IOException;
}
