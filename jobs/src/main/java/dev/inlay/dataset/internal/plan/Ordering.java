package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.index.Key;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets partitions into index order, with a shuffle only if their bounds leave no other way. */
public final class Ordering {
  private static final Comparator<Part> BY_BOUNDS =
      Comparator.<Part, Key>comparing(part -> requireNonNull(part.lower()))
          .thenComparing(part -> requireNonNull(part.upper()));

  private Ordering() {}

  public static boolean isDisjoint(Partitioning layout) {
    return layout.index().isEmpty() || follow(byBounds(layout.parts()), false);
  }

  static boolean isSorted(Partitioning layout) {
    return isInOrder(layout.parts(), /* mayTouch= */ true);
  }

  /** A layout whose rows are sorted from end to end. Ties keep their order. */
  static Partitioning sorted(Partitioning layout, Planner planner, String reason)
      throws IOException {
    Partitioning ordered = withoutShuffle(layout);
    return ordered != null ? ordered : planner.shuffle(layout, WriteOptions.defaults(), reason);
  }

  static @Nullable Partitioning withoutShuffle(Partitioning layout) {
    if (isSorted(layout)) {
      return layout;
    }
    // Moving parts that share a key would change the order of its rows.
    List<Part> moved = byBounds(layout.parts());
    return isInOrder(moved, /* mayTouch= */ false) ? layout.withParts(moved) : null;
  }

  /** In the order of their bounds, if all have them. */
  static List<Part> byBounds(List<Part> parts) {
    return parts.stream().allMatch(Part::isBounded)
        ? parts.stream().sorted(BY_BOUNDS).toList()
        : parts;
  }

  static boolean isInOrder(List<Part> parts, boolean mayTouch) {
    return parts.stream().allMatch(Part::sorted) && follow(parts, mayTouch);
  }

  private static boolean follow(List<Part> parts, boolean mayTouch) {
    for (int i = 1; i < parts.size(); i++) {
      Key end = parts.get(i - 1).upper();
      Key start = parts.get(i).lower();
      if (end == null || start == null || end.compareTo(start) >= (mayTouch ? 1 : 0)) {
        return false;
      }
    }
    return true;
  }
}
