package dev.inlay.internal.value;

import java.util.List;

/**
 * How a file writes numbers and dates.
 *
 * @param decimalMark what may stand before a fraction
 * @param datePatterns tried in order, before ISO 8601
 * @param dayOrder how to read a date that ends in its year, if there are no patterns
 * @param thousands what stands between groups of digits, or empty
 * @param letterBooleans whether t and f are signs of a boolean column
 */
public record Spelling(
    DecimalMark decimalMark,
    List<DatePattern> datePatterns,
    DayOrder dayOrder,
    String thousands,
    boolean letterBooleans) {
  /** Decimal points and ISO 8601. */
  public static final Spelling STANDARD =
      new Spelling(DecimalMark.POINT, List.of(), DayOrder.UNKNOWN);

  public Spelling(DecimalMark decimalMark, List<DatePattern> datePatterns, DayOrder dayOrder) {
    this(decimalMark, datePatterns, dayOrder, "", false);
  }

  /** What may stand before a fraction. */
  public enum DecimalMark {
    POINT,
    COMMA,
    EITHER;

    boolean accepts(byte character) {
      return character == '.' ? this != COMMA : character == ',' && this != POINT;
    }
  }

  /** Which comes first in 03/04/2021. */
  public enum DayOrder {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
  }

  public Spelling withDayOrder(DayOrder order) {
    return new Spelling(decimalMark, datePatterns, order, thousands, letterBooleans);
  }

  public Spelling withDecimalMark(DecimalMark mark) {
    return new Spelling(mark, datePatterns, dayOrder, thousands, letterBooleans);
  }

  public Spelling withLetterBooleans() {
    return new Spelling(decimalMark, datePatterns, dayOrder, thousands, true);
  }
}
