package dev.inlay.input.fits.internal;

import dev.inlay.internal.codec.Bytes;

/** The 32-bit ones' complement sum of FITS, over bytes that come in pieces of any length. */
final class Checksum {
  private static final long ALL_ONES = 0xFFFF_FFFFL;

  private long sum;
  private long length;

  void add(byte[] bytes, int offset, int count) {
    long piece = 0;
    int end = offset + count;
    int at = offset;
    for (; at <= end - Integer.BYTES; at += Integer.BYTES) {
      piece += Integer.toUnsignedLong(Bytes.intBe(bytes, at));
    }
    for (int shift = Integer.SIZE - Byte.SIZE; at < end; at++, shift -= Byte.SIZE) {
      piece += (bytes[at] & 0xFFL) << shift;
    }
    // In this arithmetic, a piece that starts inside a word has the same sum, rotated.
    int late = (int) (length % Integer.BYTES) * Byte.SIZE;
    sum =
        (sum + Integer.toUnsignedLong(Integer.rotateRight((int) (piece % ALL_ONES), late)))
            % ALL_ONES;
    length += count;
  }

  long length() {
    return length;
  }

  /** All ones and zero are the same number here. */
  boolean is(long value) {
    return sum == value % ALL_ONES;
  }

  /** Whether this and another sum come to zero, as the two parts of an HDU with a CHECKSUM do. */
  boolean cancels(long other) {
    return (sum + other % ALL_ONES) % ALL_ONES == 0;
  }
}
