package dev.inlay.dataset.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;

/** Gives one column's values a wider type. */
final class Cast {
  private final int origin;
  private final int target;
  private final Conversion conversion;

  Cast(Schema before, int origin, Schema after, int target) {
    this.origin = origin;
    this.target = target;
    // A null where none may be is refused when the row is written.
    conversion =
        requireNonNull(
            Conversions.between(before.column(origin), after.column(target).withNullable(true)));
  }

  void apply(Tuple from, Tuple to) throws DataException {
    if (!conversion.convert(from, origin, to, target)) {
      Column column = to.column(target);
      throw new DataException(
          "\"%s\" has to become a %s, which cannot hold its value %s exactly."
              .formatted(column.name(), column.type(), from.get(origin)));
    }
  }
}
