package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.Range;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives a sorted layout's rows one rising range of keys after another. */
final class Sweep {
  private final List<Part> parts;
  private final List<Integer> positions;
  private int first;

  Sweep(Partitioning sorted) {
    parts = sorted.parts();
    positions = sorted.indexPositions();
  }

  /** Ranges that cover all keys, with a new one wherever a part starts. */
  static List<KeyRange> ranges(List<Partitioning> sorted) {
    TreeSet<Key> cuts = new TreeSet<>();
    for (Partitioning layout : sorted) {
      layout.parts().stream().map(Part::lower).filter(Objects::nonNull).forEach(cuts::add);
    }
    cuts.pollFirst();
    List<KeyRange> ranges = new ArrayList<>();
    Key from = null;
    for (Key cut : cuts) {
      ranges.add(KeyRange.of(from, cut));
      from = cut;
    }
    ranges.add(KeyRange.of(from, null));
    return ranges;
  }

  /** The rows in the next range, unless the bounds prove that there are none. */
  @Nullable Part next(KeyRange keys) {
    while (first < parts.size() && isBelow(parts.get(first).upper(), keys.from())) {
      first++;
    }
    Range range = new Range(positions, keys);
    List<Part> pieces = new ArrayList<>();
    for (int i = first; i < parts.size(); i++) {
      Part piece = Slicing.cut(parts.get(i), range);
      if (piece == null) {
        break;
      }
      pieces.add(piece);
    }
    return pieces.isEmpty() ? null : Part.sequence(pieces);
  }

  private static boolean isBelow(@Nullable Key key, @Nullable Key limit) {
    return key != null && limit != null && key.compareTo(limit) < 0;
  }
}
