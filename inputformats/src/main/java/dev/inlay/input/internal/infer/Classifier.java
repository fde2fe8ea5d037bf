package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.DateText;
import dev.inlay.internal.value.NumberText;
import dev.inlay.internal.value.QuickValues;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Resolution;
import java.util.Arrays;
import java.util.List;

/** Says what {@link Evidence} one value gives. Reused, and keeps the parts of the latest value. */
public final class Classifier {
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;

  /** From this many digits, a whole number with a plus is likely a telephone number. */
  private static final int TELEPHONE_DIGITS = 7;

  private static final byte[] LEAST_LONG = Long.toString(Long.MIN_VALUE).getBytes(US_ASCII);

  private final boolean hasPatterns;
  private final boolean pointMayGroup;
  private final boolean letterBooleans;
  private final NumberText number;
  final DateText date;
  private boolean plainWhole;

  public Classifier(Spelling spelling) {
    hasPatterns = !spelling.datePatterns().isEmpty();
    pointMayGroup =
        spelling.decimalMark() == Spelling.DecimalMark.EITHER && spelling.thousands().isEmpty();
    letterBooleans = spelling.letterBooleans();
    number = new NumberText(spelling);
    date = new DateText(spelling.datePatterns());
  }

  /** For the head of a file, before its decimal mark and its order of days are known. */
  public static Classifier ofUnknownSpelling() {
    return new Classifier(
        new Spelling(Spelling.DecimalMark.EITHER, List.of(), Spelling.DayOrder.UNKNOWN));
  }

  /** Whether text is a number or a date, as a column's name seldom is. */
  public boolean isData(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    return (number.scan(bytes, 0, bytes.length) && !number.isWord())
        || date.scan(bytes, 0, bytes.length);
  }

  public int classify(byte[] bytes, int start, int end) {
    plainWhole = false;
    int from = Ascii.skipBlanks(bytes, start, end);
    int to = Ascii.dropBlanks(bytes, from, end);
    if (from == to) {
      return 0;
    }
    int asNumber = number.scan(bytes, from, to) ? ofNumber(bytes, from, to) : 0;
    if ((asNumber == 0 || hasPatterns) && date.scan(bytes, from, to) && date.hasDate()) {
      return ofDate() | (asNumber == Evidence.INTEGER ? Evidence.NUMERIC_DATE : Evidence.DATE);
    }
    if (asNumber != 0) {
      return asNumber;
    }
    if (Ascii.isWord(bytes, from, to, "true")
        || Ascii.isWord(bytes, from, to, "false")
        || (letterBooleans && to - from == 1 && (bytes[from] == 't' || bytes[from] == 'f'))) {
      return Evidence.BOOLEAN;
    }
    return Ascii.isMissing(bytes, from, to) ? Evidence.MISSING : Evidence.TEXT;
  }

  /** Whether the latest value is a whole number of any size, and no code such as 007. */
  boolean isPlainWhole() {
    return plainWhole;
  }

  /** Whether the latest value, if it gave {@link Evidence#REAL}, changes as a double. */
  boolean losesDigits() {
    return number.losesDigits();
  }

  /** Whether the latest value is longer than any program prints a double, or is a large amount. */
  boolean isPlainAndLong() {
    return !number.hasExponent() && (number.wholeDigits() > 13 || number.fractionDigits() > 24);
  }

  /** The latest value, if it gave {@link Evidence#INTEGER}. */
  long whole() {
    return number.unscaled(0);
  }

  private int ofNumber(byte[] bytes, int from, int to) {
    int digits = number.wholeDigits();
    if (number.startsWithZero() && digits > 1) {
      return Evidence.TEXT;
    }
    if (!number.isWhole()) {
      return ofReal();
    }
    plainWhole = !number.hasPlus() || digits < TELEPHONE_DIGITS;
    if (digits > Reading.HUGE_DIGITS || !plainWhole) {
      return Evidence.TEXT;
    }
    long value = number.unscaled(0);
    if (value == QuickValues.OTHER) {
      return Arrays.equals(bytes, from, to, LEAST_LONG, 0, LEAST_LONG.length)
          ? Evidence.WIDE
          : Evidence.HUGE;
    }
    if (value == 0 && number.isNegative()) {
      // The sign of -0 matters, as in a declination of -0 degrees and 30 minutes.
      return Evidence.REAL;
    }
    return Math.abs(value) > EXACT_IN_A_DOUBLE ? Evidence.WIDE : Evidence.INTEGER;
  }

  private int ofReal() {
    boolean extreme =
        number.hasExponent()
            || number.wholeDigits() + number.fractionDigits() > Double.MAX_EXPONENT / 4;
    if (extreme && number.isLost(number.toDouble())) {
      return Evidence.TEXT;
    }
    if (number.hasComma()) {
      return Evidence.REAL | Evidence.DECIMAL_COMMA;
    }
    boolean grouped =
        pointMayGroup
            && !extreme
            && number.fractionDigits() == 3
            && number.wholeDigits() > 0
            && number.wholeDigits() <= 3
            && !number.startsWithZero();
    return Evidence.REAL | (grouped ? Evidence.GROUPED : 0);
  }

  private int ofDate() {
    boolean dayFirst = date.epochDay(Spelling.DayOrder.DAY_FIRST) != DateText.NONE;
    boolean monthFirst = date.epochDay(Spelling.DayOrder.MONTH_FIRST) != DateText.NONE;
    Spelling.DayOrder order =
        dayFirst ? Spelling.DayOrder.DAY_FIRST : Spelling.DayOrder.MONTH_FIRST;
    if ((!dayFirst && !monthFirst) || Math.abs(date.epochDay(order)) > 100_000_000) {
      return Evidence.TEXT;
    }
    int evidence = date.isZoned() ? Evidence.ZONED : Evidence.LOCAL;
    if (date.isYearLast()) {
      evidence |=
          dayFirst && monthFirst
              ? Evidence.EITHER_FIRST
              : dayFirst ? Evidence.DAY_FIRST : Evidence.MONTH_FIRST;
    }
    evidence |= date.hasTime() ? Evidence.TIME : 0;
    evidence |= date.nanoOfDay() % Resolution.MICROS.nanos() != 0 ? Evidence.NANOS : 0;
    boolean far =
        date.ticks(order, Resolution.NANOS) == DateText.NONE
            || (date.isYearLast()
                && monthFirst
                && date.ticks(Spelling.DayOrder.MONTH_FIRST, Resolution.NANOS) == DateText.NONE);
    return evidence | (far ? Evidence.FAR : 0);
  }
}
