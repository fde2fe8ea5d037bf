package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;

/** Packs numbers into a fixed count of bits each, least significant bit first. */
final class BitPacker {
  private BitPacker() {}

  /** The bits that an unsigned number needs. */
  static int width(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  /** Packs {@code values[from..to)}, then zeros until there are {@code padded}: a multiple of 8. */
  static void pack(long[] values, int from, int to, int padded, int width, ByteSink out) {
    int length = padded / Byte.SIZE * width;
    byte[] bytes = out.reserve(length);
    int at = out.size();
    int end = at + length;
    long word = 0;
    int used = 0;
    for (int i = from; i < to; i++) {
      long value = values[i];
      word |= value << used;
      used += width;
      if (used >= Long.SIZE) {
        Bytes.putLongLe(bytes, at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        word = used == 0 ? 0 : value >>> (width - used);
      }
    }
    for (; at < end; at += Long.BYTES) {
      Bytes.putLongLe(bytes, at, word);
      word = 0;
    }
    out.setSize(end);
  }
}
