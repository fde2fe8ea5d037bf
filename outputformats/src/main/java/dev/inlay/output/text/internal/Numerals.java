package dev.inlay.output.text.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.ValueText;
import java.time.LocalDate;

/**
 * Writes numbers and dates as {@link ValueText} does, eight digits at a time. Each method needs
 * {@link #ROOM} bytes at its offset, and returns where its text ends.
 */
final class Numerals {
  static final int ROOM = 32;

  private static final long EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = Words.repeat('0');
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final int DATE_LENGTH = 10;

  /** Eleven years of days, each as the day above the number yyyymmdd. Dates repeat. */
  private final long[] knownDays = new long[1 << 12];

  static int integer(long value, byte[] to, int at) {
    return value >= 0 && value < EIGHT_DIGITS
        ? small(value, to, at)
        : NumberOutput.outputLong(value, to, at);
  }

  private static int small(long value, byte[] to, int at) {
    long digits = digits(value);
    int leadingZeros = Long.numberOfTrailingZeros(digits | Long.MIN_VALUE) >>> 3;
    Bytes.putLongLe(to, at, (digits | ZEROS) >>> (leadingZeros << 3));
    return at + Long.BYTES - leadingZeros;
  }

  /** Eight digits from 0 to 9, the first in the lowest byte. */
  private static long digits(long value) {
    long fours = value / 10_000 | (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
    long pairs = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  /**
   * No two decimals of 15 digits are the same double. So one that reads back as the value is its
   * shortest, and the library, which makes three objects for a number, is left the others.
   */
  static int real(double value, byte[] to, int at) {
    double size = Math.abs(value);
    long scaled = (long) Math.rint(size * EIGHT_DIGITS);
    boolean noExponent = size < 1e7 && (size >= 1e-3 || size == 0);
    if (!noExponent || (double) scaled / EIGHT_DIGITS != size) {
      return ascii(ValueText.ofDouble(value), to, at);
    }
    to[at] = '-';
    int start = at + (int) (Double.doubleToRawLongBits(value) >>> 63);
    int point = small(scaled / EIGHT_DIGITS, to, start);
    long fraction = digits(scaled % EIGHT_DIGITS);
    to[point] = '.';
    Bytes.putLongLe(to, point + 1, fraction | ZEROS);
    return point + 1 + Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3);
  }

  static int ascii(String text, byte[] to, int at) {
    for (int i = 0; i < text.length(); i++) {
      to[at + i] = (byte) text.charAt(i);
    }
    return at + text.length();
  }

  static boolean hasFourDigitYear(long epochDay) {
    return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
  }

  int date(long epochDay, byte[] to, int at) {
    if (!hasFourDigitYear(epochDay)) {
      return ascii(LocalDate.ofEpochDay(epochDay).toString(), to, at);
    }
    int place = (int) epochDay & (knownDays.length - 1);
    long known = knownDays[place];
    if (known >> Integer.SIZE != epochDay || known == 0) {
      LocalDate date = LocalDate.ofEpochDay(epochDay);
      known =
          epochDay << Integer.SIZE
              | (date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth());
      knownDays[place] = known;
    }
    long digits = digits(known & 0xFFFF_FFFFL) | ZEROS;
    long dashes = (long) '-' << 32 | (long) '-' << 56;
    Bytes.putLongLe(to, at, (digits & 0xFFFF_FFFFL) | (digits & 0xFFFF_0000_0000L) << 8 | dashes);
    Bytes.putLongLe(to, at + Long.BYTES, digits >>> 48);
    return at + DATE_LENGTH;
  }
}
