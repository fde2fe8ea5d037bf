package dev.inlay.output.internal;

import dev.inlay.internal.batch.Batch;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;

/** Writes rows of one schema to one stream, and closes it in the end. */
public interface RowWriter extends Closeable {
  void write(Tuple row) throws IOException;

  /** Writes a batch, which it may spoil. A row has been written before it. */
  default void write(Batch rows) throws IOException {
    Tuple row = new Tuple(rows.schema());
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i, row);
      write(row);
    }
  }
}
