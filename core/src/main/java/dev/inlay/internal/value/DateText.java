package dev.inlay.internal.value;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a date, a time or both: by the user's patterns, as ISO 8601, or as spreadsheets
 * write them, with the year last. Reused.
 */
public final class DateText {
  /** There is no such day, or the type cannot hold the value. */
  public static final long NONE = Days.NONE;

  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long END_OF_DAY = Days.SECONDS * NANOS_PER_SECOND;

  private final DatePattern[] patterns;
  private byte[] bytes = {};
  private int at;
  private int to;

  boolean hasDate;
  boolean hasTime;
  boolean zoned;
  int year;

  /** With the year last, these two are the first and the second number. */
  int month;

  int day;
  long nanoOfDay;
  int offsetSeconds;
  private boolean yearLast;

  /** Whether the spelling is too rare to be taken as a sign of a column's type. */
  private boolean rare;

  public DateText(List<DatePattern> patterns) {
    this.patterns = patterns.toArray(DatePattern[]::new);
  }

  /** Takes text apart, or returns false if it has the usual form of neither a date nor a time. */
  public boolean scan(byte[] text, int from, int end) {
    return scanDeclared(text, from, end) && !rare;
  }

  /** As {@link #scan}, for text that is known to be a date or time, so rare spellings count too. */
  boolean scanDeclared(byte[] text, int from, int end) {
    for (DatePattern pattern : patterns) {
      clear();
      if (pattern.scan(text, from, end, this)) {
        return true;
      }
    }
    clear();
    bytes = text;
    at = from;
    to = end;
    int digitsEnd = Ascii.skipDigits(text, from, end);
    if (digitsEnd < end && text[digitsEnd] == ':') {
      return scanTime(true) && at == to;
    }
    return scanDate()
        && (at == to
            || ((take('T') || take(' ') || rarely(take('t'))) && scanTime(false) && scanZone()));
  }

  private void clear() {
    hasDate = false;
    hasTime = false;
    zoned = false;
    yearLast = false;
    rare = false;
    nanoOfDay = 0;
    offsetSeconds = 0;
  }

  private boolean scanDate() {
    boolean negative = take('-');
    boolean signed = negative || take('+');
    // java.time lets a signed year have ten digits, of which nine count.
    rarely(signed && Ascii.skipDigits(bytes, at, to) - at == 10 && take('0'));
    int start = at;
    int first = number(1, signed ? 9 : 4);
    rarely(at - start > 7);
    yearLast = at - start <= 2 && !signed;
    if (first < 0 || at == to || (yearLast ? patterns.length > 0 : at - start < 4)) {
      return false;
    }
    byte mark = bytes[at++];
    // 2021.4.5 is more often a version than a day.
    int fewest = mark == '.' && !yearLast ? 2 : 1;
    int second = number(fewest, 2);
    if ((mark != '-' && mark != '/' && mark != '.') || second < 0 || !take(mark)) {
      return false;
    }
    int third = yearLast ? number(4, 4) : number(fewest, 2);
    year = yearLast ? third : negative ? -first : first;
    month = yearLast ? first : second;
    day = yearLast ? second : third;
    hasDate = true;
    return third >= 0;
  }

  private boolean scanTime(boolean alone) {
    int hour = number(1, 2);
    int minute = take(':') ? number(2, 2) : -1;
    int second = 0;
    int nanos = 0;
    if (take(':')) {
      second = number(2, 2);
      if (take('.') || take(',')) {
        int start = at;
        nanos = number(bytes[at - 1] == '.' ? 0 : 1, 9);
        rarely(at == start);
        for (int digits = at - start; digits < 9 && nanos > 0; digits++) {
          nanos *= 10;
        }
      }
    }
    int half = Ascii.skipBlanks(bytes, at, to);
    boolean afternoon = Ascii.isWord(bytes, half, to, "pm");
    if (afternoon || Ascii.isWord(bytes, half, to, "am")) {
      hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
      at = to;
    }
    // DuckDB and PostgreSQL write the end of the day as 24:00:00.
    return setTime(hour, minute, second, nanos)
        || rarely(alone && hour == 24 && (minute | second | nanos) == 0);
  }

  boolean setTime(int hour, int minute, int second, int nanos) {
    hasTime = true;
    nanoOfDay = (hour * 3600L + minute * 60L + second) * NANOS_PER_SECOND + nanos;
    return (hour | minute | second | nanos) >= 0 && hour < 24 && minute < 60 && second < 60;
  }

  private boolean scanZone() {
    if (at == to) {
      return true;
    }
    zoned = true;
    at = Ascii.skipBlanks(bytes, at, to);
    if (Ascii.isWord(bytes, at, to, "z") || Ascii.isWord(bytes, at, to, "utc")) {
      return true;
    }
    boolean west = take('-');
    int hours = west || take('+') ? number(2, 2) : -1;
    int minutes = take(':') || at < to ? number(2, 2) : 0;
    int seconds = rarely(take(':')) ? number(2, 2) : 0;
    offsetSeconds = (west ? -1 : 1) * (3600 * hours + 60 * minutes + seconds);
    return at == to
        && (hours | minutes | seconds) >= 0
        && hours <= 18
        && minutes < 60
        && seconds < 60;
  }

  private boolean rarely(boolean found) {
    rare |= found;
    return found;
  }

  private boolean take(int character) {
    boolean found = at < to && bytes[at] == character;
    at += found ? 1 : 0;
    return found;
  }

  private int number(int fewest, int most) {
    int start = at;
    int value = 0;
    while (at < to && at - start < most && Ascii.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    return at - start < fewest ? -1 : value;
  }

  public boolean hasDate() {
    return hasDate;
  }

  public boolean hasTime() {
    return hasTime;
  }

  public boolean isZoned() {
    return zoned;
  }

  /** Whether day and month could stand in either order. */
  public boolean isYearLast() {
    return yearLast;
  }

  public long nanoOfDay() {
    return nanoOfDay;
  }

  /** The days since 1970-01-01, or {@link #NONE}. */
  public long epochDay(Spelling.DayOrder order) {
    if (!hasDate || (yearLast && order == Spelling.DayOrder.UNKNOWN)) {
      return NONE;
    }
    boolean swapped = yearLast && order == Spelling.DayOrder.DAY_FIRST;
    return Days.of(year, swapped ? day : month, swapped ? month : day);
  }

  /** The ticks since 1970-01-01T00:00, in UTC if there is a zone; or {@link #NONE}. */
  public long ticks(Spelling.DayOrder order, Resolution resolution) {
    long epochDay = epochDay(order);
    if (epochDay == NONE || nanoOfDay % resolution.nanos() != 0) {
      return NONE;
    }
    long seconds = epochDay * Days.SECONDS + nanoOfDay / NANOS_PER_SECOND - offsetSeconds;
    long fraction = nanoOfDay % NANOS_PER_SECOND / resolution.nanos();
    long ticks = seconds * resolution.perSecond() + fraction;
    return Math.floorDiv(ticks, resolution.perSecond()) == seconds ? ticks : NONE;
  }

  /**
   * The stored form in a column of dates, times or timestamps, or {@link #NONE} if any would be
   * lost.
   */
  public long stored(Type type, Spelling.DayOrder order) {
    if (!suits(type.kind())) {
      return NONE;
    }
    if (type.kind() == Kind.DATE) {
      long epochDay = epochDay(order);
      return epochDay == (int) epochDay ? epochDay : NONE;
    }
    long tick = type.resolution().nanos();
    return hasDate
        ? ticks(order, type.resolution())
        : nanoOfDay % tick == 0 ? nanoOfDay / tick : NONE;
  }

  /** The value as a key has it, however fine or far; or null if it is not of this kind. */
  @Nullable Object keyValue(Kind kind) {
    long epochDay = epochDay(Spelling.DayOrder.UNKNOWN);
    if (!suits(kind) || (hasDate && epochDay == NONE)) {
      return null;
    }
    LocalTime time = LocalTime.ofNanoOfDay(Math.min(nanoOfDay, END_OF_DAY - 1));
    if (!hasDate) {
      return time;
    }
    LocalDateTime local = LocalDate.ofEpochDay(epochDay).atTime(time);
    if (kind == Kind.TIMESTAMPTZ) {
      return local.toInstant(ZoneOffset.UTC).minusSeconds(offsetSeconds);
    }
    return kind == Kind.DATE ? local.toLocalDate() : local;
  }

  /** Whether the text has the parts that a kind needs, and none that it would drop. */
  private boolean suits(Kind kind) {
    return hasDate == (kind != Kind.TIME)
        && (!zoned || kind == Kind.TIMESTAMPTZ)
        && (nanoOfDay == 0 || kind != Kind.DATE);
  }
}
