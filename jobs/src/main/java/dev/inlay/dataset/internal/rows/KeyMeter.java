package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.index.Key;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures rows: their number, their least and greatest key, and whether they are in order. */
public final class KeyMeter {
  private final KeyEncoder encoder;
  private final int[] positions;
  private final ByteSink key = new ByteSink();
  private final End least;
  private final End greatest;
  private long rows;
  private boolean sorted = true;

  public KeyMeter(Schema schema, List<String> index) {
    encoder = new KeyEncoder(schema, index);
    positions = schema.positions(index);
    least = new End(schema.select(index));
    greatest = new End(schema.select(index));
  }

  /** Reads a cursor to its end. The facts of no rows have no bounds. */
  public Partition measure(RowCursor cursor, String name) throws IOException {
    for (Tuple row = cursor.next(); row != null; row = cursor.next()) {
      key.clear();
      encoder.encode(row, key);
      int order = greatest.compareToRow();
      if (order < 0 || rows == 0) {
        greatest.take(row);
      }
      if (rows == 0 || (order > 0 && least.compareToRow() > 0)) {
        least.take(row);
      }
      sorted &= order <= 0;
      rows++;
    }
    return new Partition(name, rows, least.toKey(), greatest.toKey(), sorted, null, null);
  }

  private final class End {
    private final ByteSink encoded = new ByteSink();
    private final Tuple values;

    End(Schema columns) {
      values = new Tuple(columns);
    }

    int compareToRow() {
      return Arrays.compareUnsigned(encoded.array(), 0, encoded.size(), key.array(), 0, key.size());
    }

    void take(Tuple row) {
      encoded.clear();
      encoded.put(key.array(), 0, key.size());
      for (int i = 0; i < positions.length; i++) {
        values.copyValue(i, row, positions[i]);
      }
    }

    @Nullable Key toKey() {
      return rows == 0 ? null : Key.from(values, IntStream.range(0, values.size()).toArray());
    }
  }
}
