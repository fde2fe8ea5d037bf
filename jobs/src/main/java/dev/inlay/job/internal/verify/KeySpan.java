package dev.inlay.job.internal.verify;

import dev.inlay.index.Key;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.List;

/** The least and greatest key among rows, and whether they came in order. */
final class KeySpan {
  private final KeyEncoder encoder;
  private final int[] positions;
  private final ByteSink current = new ByteSink();
  private final Extreme least;
  private final Extreme greatest;
  private long rows;
  private long firstRowOutOfOrder;

  KeySpan(Schema schema, List<String> index) {
    encoder = new KeyEncoder(schema, index);
    positions = schema.positions(index);
    least = new Extreme(schema);
    greatest = new Extreme(schema);
  }

  void add(Tuple row) {
    current.clear();
    encoder.encode(row, current);
    if (rows++ == 0) {
      least.take(row);
      greatest.take(row);
    }
    int order = greatest.compareCurrent();
    if (order > 0) {
      greatest.take(row);
    } else if (order < 0) {
      if (firstRowOutOfOrder == 0) {
        firstRowOutOfOrder = rows;
      }
      if (least.compareCurrent() < 0) {
        least.take(row);
      }
    }
  }

  Key least() {
    return Key.from(least.values, positions);
  }

  Key greatest() {
    return Key.from(greatest.values, positions);
  }

  /** From 1; 0 if there is none. */
  long firstRowOutOfOrder() {
    return firstRowOutOfOrder;
  }

  private final class Extreme {
    private final ByteSink bytes = new ByteSink();
    private final Tuple values;

    Extreme(Schema schema) {
      values = new Tuple(schema);
    }

    int compareCurrent() {
      return Arrays.compareUnsigned(
          current.array(), 0, current.size(), bytes.array(), 0, bytes.size());
    }

    void take(Tuple row) {
      bytes.clear();
      bytes.put(current.array(), 0, current.size());
      for (int position : positions) {
        values.copyValue(position, row, position);
      }
    }
  }
}
