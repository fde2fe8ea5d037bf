package dev.inlay.output.parquet.internal;

import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.KeyedRows;
import java.io.IOException;

/**
 * Rows that go into one file together. They can be read more than once, and need not fit memory.
 */
public interface RowSpan {
  /** Takes the rows from one place in their order up to another. */
  interface Reader {
    void read(KeyedRows rows, int from, int to) throws IOException;
  }

  long rows();

  /** The size of the encoded rows, without their keys. */
  long bytes();

  void replay(Reader reader) throws IOException;

  static RowSpan of(KeyedRows rows, int from, int to) {
    return new RowSpan() {
      @Override
      public long rows() {
        return (long) to - from;
      }

      @Override
      public long bytes() {
        long bytes = 0;
        for (int i = from; i < to; i++) {
          bytes += KeyedRecord.rowLength(rows.bytes(), rows.order()[i]);
        }
        return bytes;
      }

      @Override
      public void replay(Reader reader) throws IOException {
        reader.read(rows, from, to);
      }
    };
  }
}
