package dev.inlay.internal.codec;

/** Variable-length numbers. Their length is hard to predict, so up to 56 bits take no branch. */
public final class Varints {
  public static final int LONGEST = 10;
  private static final long CONTINUATION_BITS = 0x8080_8080_8080_8080L;

  private Varints() {}

  public static long zigzag(long signed) {
    return (signed << 1) ^ (signed >> 63);
  }

  public static long unzigzag(long unsigned) {
    return (unsigned >>> 1) ^ -(unsigned & 1);
  }

  /** Writes a number where {@link #LONGEST} bytes are free, and returns the offset after it. */
  public static int write(byte[] bytes, int at, long unsigned) {
    long groups = (unsigned & 0x0FFF_FFFFL) | (unsigned & 0x00FF_FFFF_F000_0000L) << 4;
    groups = (groups & 0x0000_3FFF_0000_3FFFL) | (groups & 0x0FFF_C000_0FFF_C000L) << 2;
    groups = (groups & 0x007F_007F_007F_007FL) | (groups & 0x3F80_3F80_3F80_3F80L) << 1;
    long high = unsigned >>> 56;
    if (high != 0) {
      Bytes.putLongLe(bytes, at, groups | CONTINUATION_BITS);
      // The ninth byte's top bit is both bit 63 and the sign that a tenth byte follows.
      bytes[at + 8] = (byte) high;
      bytes[at + 9] = 1;
      return at + 9 + (int) (high >>> 7);
    }
    int lastByte = (63 - Long.numberOfLeadingZeros(groups | 1)) >>> 3;
    Bytes.putLongLe(bytes, at, groups | (CONTINUATION_BITS & ((1L << (lastByte << 3)) - 1)));
    return at + lastByte + 1;
  }
}
