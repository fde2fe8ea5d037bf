package dev.inlay.input.internal;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.value.Conversions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tests rows against a key range without making an object. */
public final class RangeFilter {
  /** Orders a row's value, which is not null, against a bound's. */
  private interface Order {
    int of(Tuple row, int at);
  }

  private final int[] positions;
  private final Bound from;
  private final Bound to;

  public RangeFilter(RangeOption range, Schema schema) {
    positions = schema.positions(range.columns().names());
    KeyRange keys = range.keys();
    from = new Bound(keys.from(), range.columns(), keys.inclusive().lower());
    to = new Bound(keys.to(), range.columns(), keys.inclusive().upper());
  }

  public boolean contains(Tuple row) {
    return from.admits(row, positions, 1) && to.admits(row, positions, -1);
  }

  private static final class Bound {
    private final Order[] orders;

    /** How a null compares with each of the bound's values. */
    private final int[] nullOrders;

    private final boolean inclusive;

    Bound(@Nullable Key key, Schema columns, boolean inclusive) {
      this.inclusive = inclusive || key == null;
      orders = new Order[key == null ? 0 : key.size()];
      nullOrders = new int[orders.length];
      for (int i = 0; key != null && i < orders.length; i++) {
        Object value = key.get(i);
        orders[i] = value == null ? (row, at) -> 1 : against(value, columns.column(i));
        nullOrders[i] = value == null ? 0 : -1;
      }
    }

    /** Whether the row is on the side of this bound that has the sign of {@code side}. */
    boolean admits(Tuple row, int[] positions, int side) {
      for (int i = 0; i < orders.length; i++) {
        int order = row.isNull(positions[i]) ? nullOrders[i] : orders[i].of(row, positions[i]);
        if (order != 0) {
          return Integer.signum(order) == side;
        }
      }
      return inclusive;
    }
  }

  private static Order against(Object value, Column column) {
    Type type = column.type().kind().isText() ? Type.STRING : column.type();
    Tuple holder = new Tuple(Schema.of(column.withType(type)));
    Key key = Key.of(value);
    boolean held = Conversions.set(value, holder, 0) && Key.of(holder.get(0)).equals(key);
    if (!held || (type.kind() == Kind.DECIMAL && type.storage() == Storage.BYTES)) {
      // Rare: a bound such as 2.5 on integers, or a decimal of more than 18 digits.
      return (row, at) -> Key.of(row.get(at)).compareTo(key);
    }
    if (type.storage() == Storage.LONG) {
      long flip = type.kind() == Kind.ULONG ? Long.MIN_VALUE : 0;
      long bound = holder.getLong(0) ^ flip;
      return (row, at) -> Long.compare(row.getLong(at) ^ flip, bound);
    }
    if (type.storage() == Storage.DOUBLE) {
      // Adding zero turns -0.0 into 0.0.
      double bound = holder.getDouble(0) + 0.0;
      return (row, at) -> Double.compare(row.getDouble(at) + 0.0, bound);
    }
    byte[] bound = Arrays.copyOf(holder.bytesArray(0), holder.bytesLength(0));
    return (row, at) -> {
      int start = row.bytesOffset(at);
      return Arrays.compareUnsigned(
          row.bytesArray(at), start, start + row.bytesLength(at), bound, 0, bound.length);
    };
  }
}
