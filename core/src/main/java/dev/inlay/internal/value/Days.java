package dev.inlay.internal.value;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.time.Year;

/** The Gregorian calendar without objects. */
public final class Days {
  /** There is no such day. */
  static final long NONE = QuickValues.OTHER;

  static final long SECONDS = 86_400;

  private static final int YEARS_IN_CYCLE = 400;
  private static final int DAYS_IN_CYCLE = 146_097;
  private static final int DAYS_FROM_YEAR_0_TO_1970 = 719_528;

  /** For each month of years 0 to 399, at 12 * year + month - 1, the days before it. */
  private static final int[] MONTH_STARTS = monthStarts();

  private Days() {}

  /** How many ticks of a date, time or timestamp make a day. */
  public static long ticks(Type type) {
    return type.kind() == Kind.DATE ? 1 : SECONDS * type.resolution().perSecond();
  }

  private static int[] monthStarts() {
    int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int[] starts = new int[12 * YEARS_IN_CYCLE + 1];
    for (int i = 1; i < starts.length; i++) {
      int month = (i - 1) % 12;
      starts[i] = starts[i - 1] + lengths[month] + (month == 1 && Year.isLeap(i / 12) ? 1 : 0);
    }
    return starts;
  }

  /** The days since 1970-01-01, or {@link #NONE}. */
  static long of(int year, int month, int day) {
    if (month < 1 || month > 12) {
      return NONE;
    }
    int cycle = year >= 0 ? year / YEARS_IN_CYCLE : Math.floorDiv(year, YEARS_IN_CYCLE);
    int index = 12 * (year - cycle * YEARS_IN_CYCLE) + month;
    int inCycle = MONTH_STARTS[index - 1] + day - 1;
    return day < 1 || inCycle >= MONTH_STARTS[index]
        ? NONE
        : (long) cycle * DAYS_IN_CYCLE + inCycle - DAYS_FROM_YEAR_0_TO_1970;
  }
}
