package dev.inlay.internal.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;

/**
 * The plainest spellings of numbers and dates, eight bytes at a time. Anything else, right or
 * wrong, is left to a {@link ValueParser}. The bytes need {@link Words#SLACK} after them.
 */
public final class QuickValues {
  /** The text is not of the plainest kind. */
  public static final long OTHER = Long.MIN_VALUE;

  private static final long ZEROS = Words.repeat('0');
  private static final long POINTS = Words.repeat('.');
  private static final int EXACT_DIGITS = 15;
  private static final int LONGEST_REAL = 40;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private QuickValues() {}

  /** A whole number without a plus or leading zeros, or {@link #OTHER}. */
  public static long integer(byte[] bytes, int from, int to) {
    long word = Bytes.longLe(bytes, from);
    int length = to - from;
    int first = (byte) word;
    if (length > Long.BYTES || first == '-') {
      return longInteger(bytes, from, to);
    }
    return length == 0 || (first == '0' && length > 1) ? OTHER : digits(word, length);
  }

  private static long longInteger(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int at = negative ? from + 1 : from;
    if (at >= to || to - at > 19 || bytes[at] == '0') {
      return OTHER;
    }
    int head = ((to - at - 1) & 7) + 1;
    long value = digits(Bytes.longLe(bytes, at), head);
    for (at += head; at < to && value >= 0; at += Long.BYTES) {
      long more = digits(Bytes.longLe(bytes, at), Long.BYTES);
      // Nineteen digits fit 64 bits, so an overflow shows as a negative number.
      value = more < 0 ? OTHER : value * 100_000_000 + more;
    }
    return value < 0 ? OTHER : negative ? -value : value;
  }

  /** The number in the first 1 to 8 bytes of a word, or {@link #OTHER}. */
  private static long digits(long word, int length) {
    long values = (word ^ ZEROS) << ((Long.BYTES - length) << 3);
    if ((((values + 0x7676767676767676L) | values) & 0x8080808080808080L) != 0) {
      return OTHER;
    }
    long pairs = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  /**
   * A number with neither exponent, plus nor leading zeros, or NaN. Up to 15 digits, the digits and
   * the power of ten are both exact as doubles, so their quotient is correctly rounded.
   */
  public static double real(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int start = negative ? from + 1 : from;
    int length = to - start;
    if (length > Long.BYTES) {
      return longReal(bytes, from, start, to);
    }
    long word = Bytes.longLe(bytes, start);
    int whole = Math.min(length, Words.index(Words.firstEqual(word, POINTS)));
    if (whole <= 0 || ((byte) word == '0' && whole > 1)) {
      return Double.NaN;
    }
    int fraction = Math.max(0, length - whole - 1);
    long before = -1L >>> ((Long.BYTES - whole) << 3);
    long digits = digits((word & before) | ((word >>> 8) & ~before), whole + fraction);
    if (digits < 0) {
      return Double.NaN;
    }
    double value = digits / POWERS_OF_TEN[fraction];
    return negative ? -value : value;
  }

  private static double longReal(byte[] bytes, int from, int start, int to) {
    long digits = 0;
    int point = to;
    for (int at = start; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (bytes[at] == '.' && point == to) {
        point = at;
      } else {
        return Double.NaN;
      }
    }
    if (point == start || (bytes[start] == '0' && point > start + 1) || to - start > LONGEST_REAL) {
      return Double.NaN;
    }
    int fraction = Math.max(0, to - point - 1);
    if (point - start + fraction > EXACT_DIGITS) {
      return point == to ? Double.NaN : JavaDoubleParser.parseDouble(bytes, from, to - from);
    }
    double value = digits / POWERS_OF_TEN[fraction];
    return start > from ? -value : value;
  }

  /** The day of a date such as 2021-04-25, or {@link #OTHER}. */
  public static long date(byte[] bytes, int from, int to) {
    long word = Bytes.longLe(bytes, from);
    if (to - from != 10 || (word & 0xFF0000FF00000000L) != 0x2D00002D00000000L) {
      return OTHER;
    }
    long day = Bytes.longLe(bytes, from + 2) & 0xFFFF000000000000L;
    long values = ((word & 0xFFFFFFFFL) | ((word >>> 8) & 0xFFFF00000000L) | day) ^ ZEROS;
    if ((((values + 0x7676767676767676L) | values) & 0x8080808080808080L) != 0) {
      return OTHER;
    }
    long pairs = values * 10 + (values >>> 8);
    int year = ((int) pairs & 0xFF) * 100 + ((int) (pairs >>> 16) & 0xFF);
    return Days.of(year, (int) (pairs >>> 32) & 0xFF, (int) (pairs >>> 48) & 0xFF);
  }
}
