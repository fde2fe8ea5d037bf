package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;

/** Parquet's hybrid of runs and bit-packed groups, for levels and dictionary indexes. */
final class RunLengthEncoder {
  private static final int GROUP = 8;

  /** A shorter run saves too little to pay for its header and for breaking up the packed groups. */
  private static final int SHORTEST_RUN = 32;

  private RunLengthEncoder() {}

  static void encode(long[] values, int count, int width, ByteSink out) {
    int packedFrom = 0;
    int at = 0;
    while (at + SHORTEST_RUN <= count) {
      int end = runEnd(values, at, count);
      if (end - at < SHORTEST_RUN) {
        at += SHORTEST_RUN;
      } else {
        packed(values, packedFrom, at, width, out);
        run(values[at], end - at, width, out);
        packedFrom = end;
        at = end;
      }
    }
    packed(values, packedFrom, count, width, out);
  }

  static void run(long value, int count, int width, ByteSink out) {
    out.putVarint((long) count << 1);
    for (int bit = 0; bit < width; bit += Byte.SIZE) {
      out.put((int) (value >>> bit));
    }
  }

  private static int runEnd(long[] values, int from, int count) {
    long value = values[from];
    int end = from + 1;
    while (end < count && values[end] == value) {
      end++;
    }
    return end;
  }

  private static void packed(long[] values, int from, int to, int width, ByteSink out) {
    if (to > from) {
      int groups = (to - from + GROUP - 1) / GROUP;
      out.putVarint((long) groups << 1 | 1);
      BitPacker.pack(values, from, to, groups * GROUP, width, out);
    }
  }
}
