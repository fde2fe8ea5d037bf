package dev.inlay.internal.batch;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;

/** An offset and a length in one long. */
public final class Slices {
  private static final int SHORT = 2 * Long.BYTES;

  private Slices() {}

  public static long of(int offset, int length) {
    return (long) offset << Integer.SIZE | length;
  }

  public static int offset(long slice) {
    return (int) (slice >>> Integer.SIZE);
  }

  public static int length(long slice) {
    return (int) slice;
  }

  /** Appends the bytes of some slices end to end, and makes them slices of the sink. */
  public static void move(long[] slices, int from, int to, byte[] source, ByteSink sink) {
    long total = 0;
    int lengthBits = 0;
    for (int i = from; i < to; i++) {
      total += length(slices[i]);
      lengthBits |= length(slices[i]) == SHORT ? 0 : length(slices[i]);
    }
    byte[] target = sink.reserve(Math.toIntExact(total));
    int at = sink.size();
    // One choice for all, because a test of each length would often be mispredicted.
    int lastShort = lengthBits < SHORT ? source.length - SHORT : -1;
    for (int i = from; i < to; i++) {
      int offset = offset(slices[i]);
      int length = length(slices[i]);
      if (offset <= lastShort) {
        Bytes.putLongLe(target, at, Bytes.longLe(source, offset));
        Bytes.putLongLe(target, at + Long.BYTES, Bytes.longLe(source, offset + Long.BYTES));
      } else {
        System.arraycopy(source, offset, target, at, length);
      }
      slices[i] = of(at, length);
      at += length;
    }
    sink.setSize(at);
  }
}
