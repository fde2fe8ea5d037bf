package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;

/** Parquet's DELTA_BINARY_PACKED. */
final class DeltaEncoder {
  private static final int MINIBLOCK = 64;
  private static final int MINIBLOCKS = 4;
  private static final int BLOCK = MINIBLOCK * MINIBLOCKS;

  private final long[] deltas = new long[BLOCK];

  /** Encodes at least one value. Differences wrap at {@code bits}, which is 32 or 64. */
  void encode(long[] values, int count, int bits, ByteSink out) {
    out.putVarint(BLOCK);
    out.putVarint(MINIBLOCKS);
    out.putVarint(count);
    out.putZigzag(values[0]);
    for (int from = 1; from < count; from += BLOCK) {
      block(values, from, Math.min(BLOCK, count - from), Long.SIZE - bits, out);
    }
  }

  private void block(long[] values, int from, int count, int unusedBits, ByteSink out) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      long delta = (values[from + i] - values[from + i - 1]) << unusedBits >> unusedBits;
      deltas[i] = delta;
      least = Math.min(least, delta);
    }
    out.putZigzag(least);
    int widthsAt = out.size();
    out.putIntLe(0);
    for (int start = 0; start < count; start += MINIBLOCK) {
      int end = Math.min(count, start + MINIBLOCK);
      int width = BitPacker.width(subtract(least, start, end));
      out.array()[widthsAt + start / MINIBLOCK] = (byte) width;
      BitPacker.pack(deltas, start, end, MINIBLOCK, width, out);
    }
  }

  /** Returns every bit that is set in any result. */
  private long subtract(long least, int from, int to) {
    long bits = 0;
    for (int i = from; i < to; i++) {
      deltas[i] -= least;
      bits |= deltas[i];
    }
    return bits;
  }
}
