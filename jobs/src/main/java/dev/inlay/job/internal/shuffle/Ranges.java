package dev.inlay.job.internal.shuffle;

/** Cuts rows into consecutive ranges. Each reducer takes a run of them, in order. */
public interface Ranges {
  int count();

  int reducers();

  int reducerOf(int range);

  /** The range of the {@link dev.inlay.internal.codec.KeyedRecord} at the start of an array. */
  int rangeOf(byte[] record);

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
      public int rangeOf(byte[] record) {
        return 0;
      }
    };
  }
}
