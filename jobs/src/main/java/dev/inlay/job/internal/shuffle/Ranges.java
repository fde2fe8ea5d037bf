package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.batch.KeyedRows;

/** Cuts rows into consecutive ranges. Each reducer takes a run of them, in order. */
public interface Ranges {
  int count();

  int reducers();

  int reducerOf(int range);

  int rangeOf(KeyedRows rows, int row);

  /** One range for all rows, at one of so many reducers. */
  static Ranges only(int reducer, int reducers) {
    return new Ranges() {
      @Override
      public int count() {
        return 1;
      }

      @Override
      public int reducers() {
        return reducers;
      }

      @Override
      public int reducerOf(int range) {
        return reducer;
      }

      @Override
      public int rangeOf(KeyedRows rows, int row) {
        return 0;
      }
    };
  }
}
