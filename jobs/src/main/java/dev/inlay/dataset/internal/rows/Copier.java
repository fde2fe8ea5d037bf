package dev.inlay.dataset.internal.rows;

import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.IntUnaryOperator;

/** Moves chosen values from one row to another of the same types. Text is only borrowed. */
final class Copier {
  private final int[] origins;
  private final int[] targets;
  private final boolean[] isBytes;

  /** Fills those of these columns that have an origin, which is -1 for the others. */
  Copier(Schema target, Collection<Integer> columns, IntUnaryOperator origin) {
    targets =
        columns.stream().mapToInt(at -> at).filter(at -> origin.applyAsInt(at) >= 0).toArray();
    origins = Arrays.stream(targets).map(origin).toArray();
    isBytes = new boolean[targets.length];
    for (int i = 0; i < targets.length; i++) {
      isBytes[i] = target.column(targets[i]).type().storage() == Storage.BYTES;
    }
  }

  void copy(Tuple from, Tuple to) {
    for (int i = 0; i < targets.length; i++) {
      int at = origins[i];
      if (isBytes[i] && !from.isNull(at)) {
        to.borrowBytes(targets[i], from.bytesArray(at), from.bytesOffset(at), from.bytesLength(at));
      } else {
        to.copyValue(targets[i], from, at);
      }
    }
  }
}
