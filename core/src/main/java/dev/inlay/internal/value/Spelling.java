package dev.inlay.internal.value;

import java.util.List;

/**
 * How a file writes numbers and dates.
 *
 * @param decimalMark what may stand before a fraction
 * @param datePatterns tried in order, before ISO 8601
 * @param dayOrder how to read a date that ends in its year, if there are no patterns
 */
public record Spelling(DecimalMark decimalMark, List<DatePattern> datePatterns, DayOrder dayOrder) {
  /** Decimal points and ISO 8601. */
  public static final Spelling STANDARD =
      new Spelling(DecimalMark.POINT, List.of(), DayOrder.UNKNOWN);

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
    return new Spelling(decimalMark, datePatterns, order);
  }
}
