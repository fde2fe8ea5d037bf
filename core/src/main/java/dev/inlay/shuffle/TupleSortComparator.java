package dev.inlay.shuffle;

/** Orders keys by the sort columns of {@link TupleShuffle}, without decoding them. */
public final class TupleSortComparator extends ColumnComparator {
  @Override
  int columnCount(ShuffleColumns shuffle) {
    return shuffle.sort().size();
  }
}
