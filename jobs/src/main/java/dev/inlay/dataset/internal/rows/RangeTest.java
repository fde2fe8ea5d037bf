package dev.inlay.dataset.internal.rows;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tests rows against a range by their encoded keys. */
final class RangeTest {
  private final KeyRange keys;
  private final int[] positions;
  private final KeyEncoder encoder;
  private final ByteSink key = new ByteSink();
  private final byte @Nullable [] from;
  private final byte @Nullable [] to;

  RangeTest(Range range, Schema schema) {
    keys = range.keys();
    positions = schema.positions(range.names(schema));
    encoder = new KeyEncoder(schema, range.names(schema));
    from = encode(keys.from(), range, schema);
    to = encode(keys.to(), range, schema);
  }

  /** Whether the columns can hold the bounds, as integers cannot hold 2.5. */
  static boolean fits(Range range, Schema schema) {
    return encode(range.keys().from(), range, schema) != null
        && encode(range.keys().to(), range, schema) != null;
  }

  boolean contains(Tuple row) {
    if (from == null || to == null) {
      return keys.contains(Key.from(row, positions));
    }
    key.clear();
    encoder.encode(row, key);
    return (keys.from() == null || compareTo(from) > (keys.inclusive().lower() ? -1 : 0))
        && (keys.to() == null || compareTo(to) < (keys.inclusive().upper() ? 1 : 0));
  }

  private int compareTo(byte[] bound) {
    int length = Math.min(key.size(), bound.length);
    return Arrays.compareUnsigned(key.array(), 0, length, bound, 0, bound.length);
  }

  private static byte @Nullable [] encode(@Nullable Key bound, Range range, Schema schema) {
    if (bound == null) {
      return new byte[0];
    }
    Schema columns = schema.select(range.names(schema).subList(0, bound.size()));
    Tuple row;
    try {
      row = Tuple.of(columns, bound.values().toArray());
    } catch (IllegalArgumentException doesNotFit) {
      return null;
    }
    ByteSink bytes = new ByteSink();
    new KeyEncoder(columns, columns.names()).encode(row, bytes);
    return Key.of(row.toList().toArray()).equals(bound) ? bytes.toArray() : null;
  }
}
