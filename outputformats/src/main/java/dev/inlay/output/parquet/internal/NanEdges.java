package dev.inlay.output.parquet.internal;

import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.KeyedRows;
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
    byte[] bytes = rows.bytes();
    int last = rows.order()[to - 1];
    int throughNan = nan + KeyEncoder.FLOATING_BYTES;
    int start = from;
    for (int high = to - 1; start < high; ) {
      int middle = (start + high) >>> 1;
      if (shared(bytes, rows.order()[middle], bytes, last) >= throughNan) {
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
            ? shared(bytes, rows.order()[start - 1], bytes, last)
            : shared(file.greatest(), 0, bytes, last);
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
    return possible
        ? keys.firstNan(rows.bytes(), KeyedRecord.keyStart(rows.bytes(), rows.order()[at]))
        : -1;
  }

  /** How many bytes two records' keys start alike with. */
  private static int shared(byte[] a, int recordA, byte[] b, int recordB) {
    int length =
        Arrays.mismatch(
            a,
            KeyedRecord.keyStart(a, recordA),
            KeyedRecord.rowStart(a, recordA),
            b,
            KeyedRecord.keyStart(b, recordB),
            KeyedRecord.rowStart(b, recordB));
    return length < 0 ? KeyedRecord.keyLength(a, recordA) : length;
  }
}
