package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.index.Key;
import dev.inlay.manifest.Partition;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A partition, with what is known of it; null is not known. The bounds enclose its keys. If the
 * size is known too, they were measured or are checked when the rows are read.
 */
public record Part(
    RowSource source, @Nullable Long rows, @Nullable Key lower, @Nullable Key upper, boolean sorted)
    implements Serializable {
  /** Rows of which nothing is known, and that have no index. */
  public static Part unindexed(RowSource source) {
    return new Part(source, null, Key.of(), Key.of(), true);
  }

  public static Part of(RowSource source, Partition facts) {
    return new Part(source, facts.rows(), facts.lower(), facts.upper(), facts.sorted());
  }

  public boolean isMeasured() {
    return rows != null && isBounded();
  }

  boolean isBounded() {
    return lower != null && upper != null;
  }

  /** For a step that keeps every row, and its key. */
  Part withSource(RowSource changed) {
    return new Part(changed, rows, lower, upper, sorted);
  }

  Part withUnknownSize() {
    return new Part(source, null, lower, upper, sorted);
  }

  Part withUnknownKeys() {
    return new Part(source, rows, null, null, false);
  }

  /** For a change to the keys that keeps their order. */
  Part withBounds(UnaryOperator<Key> change) {
    return new Part(
        source,
        rows,
        lower == null ? null : change.apply(lower),
        upper == null ? null : change.apply(upper),
        sorted);
  }

  /** At least one part, end to end. */
  static Part sequence(List<Part> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    RowSource source =
        new Sequence(parts.get(0).source.schema(), parts.stream().map(Part::source).toList());
    boolean sized = parts.stream().allMatch(part -> part.rows != null);
    Long rows = sized ? parts.stream().mapToLong(part -> requireNonNull(part.rows)).sum() : null;
    return spanning(source, rows, parts, Ordering.isInOrder(parts, /* mayTouch= */ true));
  }

  /** A part whose keys are among those of at least one other. */
  static Part spanning(RowSource source, @Nullable Long rows, List<Part> parts, boolean sorted) {
    if (!parts.stream().allMatch(Part::isBounded)) {
      return new Part(source, rows, null, null, sorted);
    }
    Key lower = Collections.min(parts.stream().map(part -> requireNonNull(part.lower)).toList());
    Key upper = Collections.max(parts.stream().map(part -> requireNonNull(part.upper)).toList());
    return new Part(source, rows, lower, upper, sorted);
  }
}
