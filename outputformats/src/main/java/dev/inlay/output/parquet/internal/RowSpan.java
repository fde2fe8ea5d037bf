package dev.inlay.output.parquet.internal;

import dev.inlay.internal.batch.KeyedRows;
import java.io.IOException;

/**
 * Rows that go into one file together. They can be read more than once, and need not fit memory.
 */
public interface RowSpan {
  int BYTES_PER_VALUE = 4;

  /** Takes the rows from one place in their order up to another. */
  interface Reader {
    void read(KeyedRows rows, int from, int to) throws IOException;
  }

  long rows();

  /** As {@link #bytesOf}. */
  long bytes();

  void replay(Reader reader) throws IOException;

  /**
   * The size by which rows fill pages: their text and nested values, and a share for each value.
   */
  static long bytesOf(KeyedRows rows, int from, int to) {
    return rows.slicedBytes(from, to)
        + (long) BYTES_PER_VALUE * rows.batch().columns().length * (to - from);
  }

  static RowSpan of(KeyedRows rows, int from, int to) {
    return new RowSpan() {
      @Override
      public long rows() {
        return (long) to - from;
      }

      @Override
      public long bytes() {
        return bytesOf(rows, from, to);
      }

      @Override
      public void replay(Reader reader) throws IOException {
        reader.read(rows, from, to);
      }
    };
  }
}
