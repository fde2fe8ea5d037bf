package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.Range;
import dev.inlay.dataset.internal.rows.Scanned;
import dev.inlay.dataset.internal.rows.Sliced;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.value.Bounds;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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

  @Override
  public Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
    return Stream.concat(wanted.stream(), input.index().stream()).toList();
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
    return Bounds.fit(bound, index);
  }

  private static String report(List<Part> pruned, int all) {
    List<String> files =
        pruned.stream()
            .flatMap(part -> part.source().leaves())
            .flatMap(leaf -> leaf instanceof Scanned scanned ? scanned.files() : Stream.empty())
            .distinct()
            .map(file -> file.path().getName())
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
