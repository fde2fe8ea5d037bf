package dev.inlay.dataset;

import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.Serializable;

/** Chooses rows. It is serialized, with what it captures, and runs in the tasks. */
@FunctionalInterface
public interface RowPredicate extends Serializable {
  /** Whether to keep a row, which must be neither changed nor held. */
  boolean test(Tuple row) throws IOException;
}
