package dev.inlay.output.parquet.internal;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Storage;
import java.util.Arrays;

/**
 * Finds where a sorted file would end in a NaN that hides numbers. Python takes no number to be
 * less than NaN, so padawan passes over a file whose upper bound is NaN, numbers and all.
 */
final class NanEdges {
  private final KeyEncoder keys;
  private final boolean possible;

  NanEdges(ParquetSettings settings) {
    keys = new KeyEncoder(settings.schema(), settings.index());
    possible =
        settings.schema().select(settings.index()).columns().stream()
            .anyMatch(column -> column.type().storage() == Storage.DOUBLE);
  }

  /**
   * If the file ended with these sorted rows, the first of them that has a NaN which hides the row
   * before it; or -1.
   */
  int hidingFrom(KeyBounds file, KeyedRows rows, int from, int to) {
    int nan = firstNan(rows, to - 1);
    if (nan < 0) {
      return -1;
    }
    int last = rows.order()[to - 1];
    int throughNan = nan + KeyEncoder.FLOATING_BYTES;
    int start = from;
    for (int high = to - 1; start < high; ) {
      int middle = (start + high) >>> 1;
      if (shared(rows, rows.order()[middle], last) >= throughNan) {
        high = middle;
      } else {
        start = middle + 1;
      }
    }
    if (start == from && file.isEmpty()) {
      return -1;
    }
    int before =
        start > from
            ? shared(rows, rows.order()[start - 1], last)
            : shared(file.greatest().array(), 0, file.greatest().size(), rows, last);
    return before >= nan && before < throughNan ? start : -1;
  }

  /**
   * As {@link #hidingFrom} for the first index column alone, and for rows that may prove unsorted.
   */
  int leadingFrom(KeyBounds file, KeyedRows rows, int from, int to) {
    return firstNan(rows, to - 1) == 0 && file.staysSorted(rows, from, to)
        ? hidingFrom(file, rows, from, to)
        : -1;
  }

  private int firstNan(KeyedRows rows, int at) {
    return possible ? keys.firstNan(rows.keys(), rows.keyStart(rows.order()[at])) : -1;
  }

  /** How many bytes two rows' keys start alike with. */
  private static int shared(KeyedRows rows, int a, int b) {
    return shared(rows.keys(), rows.keyStart(a), rows.keyEnd(a), rows, b);
  }

  private static int shared(byte[] key, int from, int to, KeyedRows rows, int row) {
    int length = Arrays.mismatch(key, from, to, rows.keys(), rows.keyStart(row), rows.keyEnd(row));
    return length < 0 ? to - from : length;
  }
}
