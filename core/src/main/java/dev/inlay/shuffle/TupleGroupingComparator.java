package dev.inlay.shuffle;

/** Ties the keys that agree in the group columns of {@link TupleShuffle}, without decoding them. */
public final class TupleGroupingComparator extends ColumnComparator {
  @Override
  int columnCount(ShuffleColumns shuffle) {
    return shuffle.group().size();
  }
}
