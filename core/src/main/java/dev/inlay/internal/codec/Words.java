package dev.inlay.internal.codec;

/** Searches eight bytes a step. The arrays need {@link #SLACK} bytes after their content. */
public final class Words {
  public static final int SLACK = 16;
  public static final long HIGH_BITS = 0x8080808080808080L;
  private static final long ONES = 0x0101010101010101L;

  private Words() {}

  public static long repeat(int oneByte) {
    return (oneByte & 0xFF) * ONES;
  }

  /** Marks the first byte that the words share. Marks above the lowest may be false. */
  public static long firstEqual(long word, long pattern) {
    long difference = word ^ pattern;
    return (difference - ONES) & ~difference & HIGH_BITS;
  }

  /** The position in its word of the lowest mark; 8 if there is none. */
  public static int index(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** The first position of a byte, or {@code limit}. */
  public static int find(byte[] bytes, int from, int limit, byte wanted) {
    long pattern = repeat(wanted);
    for (int at = from; at < limit; at += Long.BYTES) {
      long found = firstEqual(Bytes.longLe(bytes, at), pattern);
      if (found != 0) {
        return Math.min(limit, at + index(found));
      }
    }
    return limit;
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    long all = 0;
    int at = from;
    while (to - at >= Long.BYTES) {
      all |= Bytes.longLe(bytes, at);
      at += Long.BYTES;
    }
    all |= Bytes.longLe(bytes, at) & ((1L << ((to - at) << 3)) - 1);
    return (all & HIGH_BITS) == 0;
  }

  public static boolean matches(byte[] bytes, int at, int limit, byte[] wanted) {
    if (wanted.length > limit - at) {
      return false;
    }
    for (int i = 0; i < wanted.length; i++) {
      if (bytes[at + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }

  /** Whether so many bytes, one or more, are the first of {@code wanted}. */
  public static boolean areEqual(byte[] bytes, int at, byte[] wanted, int length) {
    long difference = 0;
    int done = 0;
    for (; length - done > SLACK; done += Long.BYTES) {
      difference |= Bytes.longLe(bytes, at + done) ^ Bytes.longLe(wanted, done);
    }
    long first = Bytes.longLe(bytes, at + done) ^ Bytes.longLe(wanted, done);
    int left = length - done;
    if (left > Long.BYTES) {
      int last = length - Long.BYTES;
      return (difference | first | (Bytes.longLe(bytes, at + last) ^ Bytes.longLe(wanted, last)))
          == 0;
    }
    return first << ((Long.BYTES - left) << 3) == 0;
  }

  public static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }
}
