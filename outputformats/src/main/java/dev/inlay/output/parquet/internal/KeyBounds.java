package dev.inlay.output.parquet.internal;

import dev.inlay.index.Key;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.KeyedRows;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;

/** The least and greatest row that a file has been given, and whether they came in order. */
final class KeyBounds {
  private final ByteSink least = new ByteSink();
  private final ByteSink greatest = new ByteSink();
  private boolean sorted = true;

  /** Takes in rows; if they are known to be in order, only the first and last are looked at. */
  void include(KeyedRows rows, int from, int to, boolean inOrder) {
    int low = from;
    int high = inOrder ? to - 1 : from;
    for (int i = high + 1; i < to; i++) {
      if (rows.compareKeys(i, high) >= 0) {
        high = i;
      } else {
        sorted = false;
        low = rows.compareKeys(i, low) < 0 ? i : low;
      }
    }
    boolean first = isEmpty();
    sorted &= first || compare(rows, from, greatest) >= 0;
    if (first || compare(rows, low, least) < 0) {
      keep(rows, low, least);
    }
    if (first || compare(rows, high, greatest) > 0) {
      keep(rows, high, greatest);
    }
  }

  private static int compare(KeyedRows rows, int at, ByteSink kept) {
    return KeyedRecord.compareKeys(rows.bytes(), rows.order()[at], kept.array(), 0);
  }

  private static void keep(KeyedRows rows, int at, ByteSink kept) {
    kept.clear();
    KeyedRecord.copy(rows.bytes(), rows.order()[at], kept);
  }

  boolean isEmpty() {
    return least.size() == 0;
  }

  /** The greatest row, as a record at offset 0. */
  byte[] greatest() {
    return greatest.array();
  }

  boolean staysSorted(KeyedRows rows, int from, int to) {
    boolean rising = sorted && (isEmpty() || compare(rows, from, greatest) >= 0);
    for (int i = from + 1; rising && i < to; i++) {
      rising = rows.compareKeys(i, i - 1) >= 0;
    }
    return rising;
  }

  boolean sorted() {
    return sorted;
  }

  Key lower(Schema schema, List<String> index) {
    return key(least, schema, index);
  }

  Key upper(Schema schema, List<String> index) {
    return key(greatest, schema, index);
  }

  private static Key key(ByteSink record, Schema schema, List<String> index) {
    Tuple row = new Tuple(schema);
    int start = KeyedRecord.rowStart(record.array(), 0);
    new RowDecoder(schema).decode(new ByteSource().reset(record.array(), start), row);
    return Key.from(row, schema.positions(index));
  }
}
