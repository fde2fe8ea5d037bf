package dev.inlay.dataset;

import java.io.IOException;
import java.io.Serializable;

/**
 * Turns a partition's rows into others. It is serialized, with what it captures, and runs in the
 * tasks, perhaps more than once for a partition: it has to give the same rows each time.
 */
@FunctionalInterface
public interface PartitionFunction extends Serializable {
  /**
   * Returns a cursor that draws on {@code rows} as it is read, or that of a {@link Table}. Inlay
   * closes both cursors.
   */
  RowCursor apply(RowCursor rows, PartitionContext partition) throws IOException;
}
