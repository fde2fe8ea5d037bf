package dev.inlay.output.parquet.internal;

import dev.inlay.index.Key;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;

/** The least and greatest key that a file has been given, and whether they came in order. */
final class KeyBounds {
  private final Schema schema;
  private final int[] index;
  private final Bound least = new Bound();
  private final Bound greatest = new Bound();
  private boolean sorted = true;
  private boolean first = true;

  KeyBounds(Schema schema, List<String> index) {
    this.schema = schema;
    this.index = schema.positions(index);
  }

  /** Starts the next file. */
  void clear() {
    sorted = true;
    first = true;
  }

  /** Takes in rows; if they are known to be in order, only the first and last are looked at. */
  void include(KeyedRows rows, int from, int to, boolean inOrder) {
    if (index.length == 0) {
      return;
    }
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
    sorted &= first || greatest.compare(rows, from) >= 0;
    if (first || least.compare(rows, low) < 0) {
      least.keep(rows, low);
    }
    if (first || greatest.compare(rows, high) > 0) {
      greatest.keep(rows, high);
    }
    first = false;
  }

  boolean isEmpty() {
    return first;
  }

  ByteSink greatest() {
    return greatest.encoded;
  }

  boolean staysSorted(KeyedRows rows, int from, int to) {
    boolean rising = sorted && (isEmpty() || greatest.compare(rows, from) >= 0);
    for (int i = from + 1; rising && i < to; i++) {
      rising = rows.compareKeys(i, i - 1) >= 0;
    }
    return rising;
  }

  boolean sorted() {
    return sorted;
  }

  Key lower() {
    return least.key;
  }

  Key upper() {
    return greatest.key;
  }

  /** A row's key, encoded and as values. The rest of the row may be large, and is not kept. */
  private final class Bound {
    final ByteSink encoded = new ByteSink();
    Key key = Key.of();

    int compare(KeyedRows rows, int at) {
      return rows.compareKey(rows.order()[at], encoded.array(), 0, encoded.size());
    }

    void keep(KeyedRows rows, int at) {
      rows.copyKey(rows.order()[at], encoded);
      Tuple row = new Tuple(schema);
      for (int position : index) {
        rows.batch().columns()[position].get(rows.order()[at], row, position);
      }
      key = Key.from(row, index);
    }
  }
}
