package dev.inlay.dataset;

import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Computes a column. It is serialized, with what it captures, and runs in the tasks. */
@FunctionalInterface
public interface RowFunction extends Serializable {
  /** A value as {@link Tuple#set} takes it, for a row that must be neither changed nor held. */
  @Nullable Object apply(Tuple row) throws IOException;
}
