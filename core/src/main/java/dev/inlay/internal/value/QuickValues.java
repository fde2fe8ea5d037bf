package dev.inlay.internal.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import java.util.stream.LongStream;

/**
 * The plainest spellings of numbers and dates, eight bytes at a time. Anything else, right or
 * wrong, is left to a {@link ValueParser}. The bytes need {@link Words#SLACK} after them.
 */
public final class QuickValues {
  /** The text is not of the plainest kind. */
  public static final long OTHER = Long.MIN_VALUE;

  private static final long ZEROS = Words.repeat('0');
  private static final long POINTS = Words.repeat('.');
  static final int EXACT_DIGITS = 15;

  /**
   * From so many digits before the point, a double may not hold the cents, so a parser has to look.
   */
  private static final int LARGE_DIGITS = 14;

  private static final int LONGEST_REAL = 40;
  private static final int FRACTION_BITS = 52;

  /** As many as the characters of a number with a point whose digits always fit a long. */
  private static final long[] POWERS_OF_FIVE =
      LongStream.iterate(1, n -> 5 * n).limit(19).toArray();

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
   * A number with neither exponent, plus nor leading zeros, or NaN. Where the digits and the power
   * of ten are both exact as doubles, their quotient is correctly rounded.
   */
  public static double real(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int start = negative ? from + 1 : from;
    int length = to - start;
    long word = Bytes.longLe(bytes, start);
    int head = Math.min(length, Long.BYTES);
    int whole = Math.min(head, Words.index(Words.firstEqual(word, POINTS)));
    if (whole <= 0 || ((byte) word == '0' && whole > 1)) {
      return Double.NaN;
    }
    if (length > POWERS_OF_FIVE.length || (whole == Long.BYTES && length > whole)) {
      return longReal(bytes, from, start, to);
    }
    // The first word without its point, and then up to two more.
    long before = -1L >>> ((Long.BYTES - whole) << 3);
    long digits = digits((word & before) | ((word >>> 8) & ~before), Math.max(whole, head - 1));
    digits = moreDigits(digits, bytes, start + head, Math.min(length - head, Long.BYTES));
    int places = Math.max(0, length - whole - 1);
    double value;
    if (length <= 2 * Long.BYTES) {
      value = (double) digits / (double) (POWERS_OF_FIVE[places] << places);
    } else {
      digits = moreDigits(digits, bytes, start + 2 * Long.BYTES, length - 2 * Long.BYTES);
      value = quotient(digits, places);
    }
    return digits < 0 ? Double.NaN : negative ? -value : value;
  }

  /** A number with 0 to 8 digits after its own; negative if it is, or if they are no digits. */
  private static long moreDigits(long number, byte[] bytes, int from, int length) {
    long more = digits(Bytes.longLe(bytes, from), length) & (-length >> 31);
    return (number * (POWERS_OF_FIVE[length] << length) + more) | ((number | more) & OTHER);
  }

  private static double longReal(byte[] bytes, int from, int start, int to) {
    int point = Ascii.skipDigits(bytes, start, to);
    boolean plain =
        point == to
            ? to - start <= EXACT_DIGITS
            : point - start < LARGE_DIGITS
                && bytes[point] == '.'
                && Ascii.skipDigits(bytes, point + 1, to) == to;
    return plain && to - start <= LONGEST_REAL
        ? JavaDoubleParser.parseDouble(bytes, from, to - from)
        : Double.NaN;
  }

  /**
   * The double nearest to {@code digits / 10^places}. Beyond 53 bits the digits are rounded first,
   * so the quotient is corrected by its remainder, which is exact in 64 bits. The correction errs
   * by less than 2^-50 of the last place, and with up to 18 places no quotient is that near to a
   * tie without being one. The quotient is less than 10^7.
   */
  private static double quotient(long digits, int places) {
    long fives = POWERS_OF_FIVE[places];
    double first = (double) digits / (double) (fives << places);
    long bits = Double.doubleToRawLongBits(first);
    long exponent = bits >>> FRACTION_BITS;
    // The last place of the first quotient is worth 2^-(shift + places).
    long shift = Double.MAX_EXPONENT + FRACTION_BITS - exponent - places;
    // Fewer digits need no correction. This is well below 2^53, where the test would be a toss-up.
    if (digits < 1L << 40) {
      return first;
    }
    long significand = bits - ((exponent - 1) << FRACTION_BITS);
    long remainder = (digits << shift) - significand * fives;
    return first + (double) remainder / (double) fives * Math.ulp(first);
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
