package dev.inlay.dataset;

import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows, one after another. Not thread-safe. */
@FunctionalInterface
public interface RowCursor extends Closeable {
  /** The next row, or null after the last. It is good until the next call; do not change it. */
  @Nullable Tuple next() throws IOException;

  /** Frees what the cursor holds; by default nothing. */
  @Override
  default void close() throws IOException {}
}
