package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.Cast;
import dev.inlay.dataset.internal.rows.FileRows;
import dev.inlay.dataset.internal.rows.Range;
import dev.inlay.dataset.internal.rows.Sliced;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drops the partitions outside a range, and cuts those that reach out of it. */
public record Slicing(KeyRange range) implements Step {
  private static final int MOST_FILES_NAMED = 50;

  public static String describe(KeyRange range) {
    return "from %s to %s, inclusive %s"
        .formatted(
            Objects.toString(range.from(), "the start"),
            Objects.toString(range.to(), "the end"),
            range.inclusive().name().toLowerCase(Locale.ROOT));
  }

  @Override
  public Partitioning apply(Partitioning layout, Planner planner) {
    Schema index = layout.schema().select(layout.index());
    KeyRange keys =
        new KeyRange(typed(range.from(), index), typed(range.to(), index), range.inclusive());
    Range typed = new Range(layout.indexPositions(), keys);
    List<Part> kept = new ArrayList<>();
    List<Part> pruned = new ArrayList<>();
    for (Part part : layout.parts()) {
      Part cut = cut(part, typed);
      if (cut == null) {
        pruned.add(part);
      } else {
        kept.add(cut);
      }
    }
    if (!pruned.isEmpty()) {
      planner.note(() -> report(pruned, layout.parts().size()));
    }
    return layout.withParts(kept);
  }

  /** What a range leaves of a part, if anything may be left. */
  static @Nullable Part cut(Part part, Range range) {
    KeyRange keys = range.keys();
    Key from = keys.from();
    Key to = keys.to();
    Key lower = part.lower();
    Key upper = part.upper();
    if (from == null && to == null) {
      return part;
    }
    if (lower != null && upper != null) {
      if (!keys.overlaps(lower, upper)) {
        return null;
      }
      if (keys.encloses(lower, upper)) {
        return part;
      }
      lower =
          from != null && from.size() == lower.size() && from.compareTo(lower) > 0 ? from : lower;
      upper = to != null && to.size() == upper.size() && to.compareTo(upper) < 0 ? to : upper;
      if (lower.compareTo(upper) > 0) {
        return null;
      }
    }
    return new Part(new Sliced(part.source(), range), null, lower, upper, part.sorted());
  }

  private static @Nullable Key typed(@Nullable Key bound, Schema index) {
    if (bound == null || bound.size() == 0) {
      return null;
    }
    if (bound.size() > index.size()) {
      throw new UsageException(
          index.size() == 0
              ? "A slice needs a dataset with an index. Give it one with reindex."
              : "The bound %s has more values than the index %s.".formatted(bound, index.names()));
    }
    @Nullable Object[] values = new Object[bound.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = typed(bound.get(i), index.column(i));
    }
    return Key.of(values);
  }

  /**
   * A bound may lie between its column's values, as 2.5 among integers, if it compares with them.
   */
  private static @Nullable Object typed(@Nullable Object given, Column column) {
    Type type = column.type();
    Object value = Cast.widen(given, type);
    Tuple holder = new Tuple(Schema.of(column));
    try {
      holder.set(0, value);
      return holder.get(0);
    } catch (IllegalArgumentException e) {
      if (type.storage() == Storage.LONG) {
        holder.setLong(0, 0);
      }
      Object example = holder.get(0);
      boolean number =
          type.kind().isInteger()
              || type.kind() == Kind.DECIMAL
              || type.storage() == Storage.DOUBLE;
      if (type.kind() == Kind.NULL
          || (number && value instanceof Number)
          || (type.kind().isText() && value instanceof String)
          || (example != null && example.getClass().isInstance(value))) {
        return value;
      }
      throw new UsageException("The bound does not fit the index: " + e.getMessage(), e);
    }
  }

  private static String report(List<Part> pruned, int all) {
    List<String> files =
        pruned.stream()
            .flatMap(part -> part.source().leaves())
            .filter(FileRows.class::isInstance)
            .map(file -> ((FileRows) file).path())
            .distinct()
            .map(path -> path.substring(path.lastIndexOf('/') + 1))
            .toList();
    int named = Math.min(MOST_FILES_NAMED, files.size());
    return "  pruned %d of %d partitions: %s%s"
        .formatted(
            pruned.size(),
            all,
            String.join(", ", files.subList(0, named)),
            named < files.size() ? " and " + (files.size() - named) + " more" : "");
  }
}
