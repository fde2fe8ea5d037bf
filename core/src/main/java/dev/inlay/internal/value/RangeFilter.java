package dev.inlay.internal.value;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests rows against a key range without making an object. */
public final class RangeFilter {
  private final Bound from;
  private final Bound to;

  /** For rows of a schema, whose keys are the named columns. */
  public RangeFilter(List<String> keyColumns, KeyRange keys, Schema schema) {
    int[] positions = schema.positions(keyColumns);
    from = new Bound(keys.from(), keys.inclusive().lower(), positions, schema);
    to = new Bound(keys.to(), keys.inclusive().upper(), positions, schema);
  }

  public boolean contains(Tuple row) {
    return from.admits(row, 1) && to.admits(row, -1);
  }

  private static final class Bound {
    private final int[] positions;
    private final boolean inclusive;

    /** The bound's values, where a row has its own. */
    private final Tuple values;

    private final ValueOrder.InPlace[] orders;

    /** How a null compares with each of the bound's values. */
    private final int[] nullOrders;

    Bound(@Nullable Key key, boolean inclusive, int[] positions, Schema schema) {
      this.positions = positions;
      this.inclusive = inclusive || key == null;
      values = new Tuple(schema);
      orders = new ValueOrder.InPlace[key == null ? 0 : key.size()];
      nullOrders = new int[orders.length];
      for (int i = 0; key != null && i < orders.length; i++) {
        orders[i] = against(key.get(i), positions[i]);
        nullOrders[i] = key.get(i) == null ? 0 : -1;
      }
    }

    private ValueOrder.InPlace against(@Nullable Object value, int position) {
      if (value == null) {
        return (row, at, bound, atBound) -> 1;
      }
      if (value instanceof String text && values.column(position).type().kind().isText()) {
        // An enum sorts as text, so its bound need not be a symbol.
        values.setString(position, text);
      } else if (!Bounds.hold(value, values, position)) {
        // Rare: a bound such as 2.5 on integers.
        return (row, at, bound, atBound) -> ValueOrder.compare(ValueOrder.keyValue(row, at), value);
      }
      return ValueOrder.of(values.column(position).type());
    }

    /** Whether the row is on the side of this bound that has the sign of {@code side}. */
    boolean admits(Tuple row, int side) {
      for (int i = 0; i < orders.length; i++) {
        int at = positions[i];
        int order = row.isNull(at) ? nullOrders[i] : orders[i].compare(row, at, values, at);
        if (order != 0) {
          return Integer.signum(order) == side;
        }
      }
      return inclusive;
    }
  }
}
