package dev.inlay.output.internal;

import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;

/** Writes rows of one schema to one stream, and closes it in the end. */
public interface RowWriter extends Closeable {
  void write(Tuple row) throws IOException;
}
