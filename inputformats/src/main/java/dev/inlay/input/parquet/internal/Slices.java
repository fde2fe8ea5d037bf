package dev.inlay.input.parquet.internal;

/** An offset and a length in one long. */
final class Slices {
  private Slices() {}

  static long of(int offset, int length) {
    return (long) offset << Integer.SIZE | length;
  }

  static int offset(long slice) {
    return (int) (slice >>> Integer.SIZE);
  }

  static int length(long slice) {
    return (int) slice;
  }
}
