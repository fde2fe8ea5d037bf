package dev.inlay.dataset.internal.rows;

import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.value.Bounds;
import dev.inlay.internal.value.RangeFilter;
import dev.inlay.tuple.Schema;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range of the keys that the columns at some positions form. */
public record Range(List<Integer> positions, KeyRange keys) implements Serializable {
  List<String> names(Schema schema) {
    return positions.stream().map(position -> schema.column(position).name()).toList();
  }

  RangeFilter filter(Schema schema) {
    return new RangeFilter(names(schema), keys, schema);
  }

  /** Whether the columns can hold the bounds, as integers cannot hold 2.5. */
  boolean fits(Schema schema) {
    Schema columns = schema.select(names(schema));
    return Bounds.fits(keys.from(), columns) && Bounds.fits(keys.to(), columns);
  }

  /** A range that holds at least the rows that are in both. */
  Range and(Range other) {
    int shared = Math.min(positions.size(), other.positions.size());
    if (!positions.subList(0, shared).equals(other.positions.subList(0, shared))) {
      return this;
    }
    return new Range(
        positions.size() > shared ? positions : other.positions,
        new KeyRange(
            tighter(keys.from(), other.keys.from(), 1),
            tighter(keys.to(), other.keys.to(), -1),
            Inclusive.BOTH));
  }

  private static @Nullable Key tighter(@Nullable Key a, @Nullable Key b, int inward) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    int order = inward * Integer.signum(a.comparePrefix(b));
    return order > 0 || (order == 0 && a.size() > b.size()) ? a : b;
  }
}
