package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** Where one partition's rows come from. */
public interface RowSource extends Serializable {
  Schema schema();

  RowCursor open(ReadRequest request, ReadContext context) throws IOException;

  /** The sources that this one reads through. */
  default List<RowSource> inputs() {
    return List.of();
  }

  /** The stored size of what is read, or a guess. */
  default long bytes() {
    return inputs().stream().mapToLong(RowSource::bytes).sum();
  }

  /** How much of {@link #bytes} is read for a sample of the keys. */
  default long sampledBytes() {
    return bytes();
  }

  /** Whether this does more than pass on stored rows, and so may be worth a job. */
  default boolean computes() {
    return inputs().stream().anyMatch(RowSource::computes);
  }

  default Stream<RowSource> leaves() {
    return inputs().isEmpty() ? Stream.of(this) : inputs().stream().flatMap(RowSource::leaves);
  }
}
