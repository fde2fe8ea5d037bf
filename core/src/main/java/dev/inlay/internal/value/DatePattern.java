package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@link DateTimeFormatter}, in English. One of plain numbers and punctuation is
 * matched straight on the bytes; only names, zones and optional sections need the formatter.
 */
public final class DatePattern {
  private static final String NUMBERS = "yMdHmsS";
  private static final int YEAR = 0;
  private static final int FRACTION = 6;
  private static final int LITERAL = -1;

  /** A number of some digits, or one literal byte. */
  private record Step(int part, int fewest, int most, byte literal) {}

  private static final Pattern QUOTED_OR_SHORT_YEAR =
      Pattern.compile("'[^']*'|(?<![yu])(yy?|uu)(?![yu])");

  private final String pattern;
  private final int firstYear;
  private final DateTimeFormatter formatter;
  private final Step @Nullable [] steps;
  private final boolean hasDate;
  private final boolean hasTime;

  public DatePattern(String pattern) {
    this(pattern, 2000);
  }

  private DatePattern(String pattern, int firstYear) {
    this.pattern = pattern;
    this.firstYear = firstYear;
    try {
      formatter =
          builder(pattern, firstYear)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      // A pattern that cannot read what it writes, such as dd/mm/yyyy, would match nothing.
      TemporalAccessor echo =
          formatter.parse(
              formatter.format(
                  LocalDateTime.of(firstYear + 21, 11, 25, 13, 14, 15).atZone(ZoneId.of("UTC"))));
      hasDate = echo.query(TemporalQueries.localDate()) != null;
      hasTime = echo.query(TemporalQueries.localTime()) != null;
      boolean partOfDate =
          echo.isSupported(ChronoField.YEAR)
              || echo.isSupported(ChronoField.DAY_OF_MONTH)
              || echo.isSupported(ChronoField.MONTH_OF_YEAR);
      boolean partOfTime =
          echo.isSupported(ChronoField.MINUTE_OF_HOUR)
              || echo.isSupported(ChronoField.HOUR_OF_AMPM);
      if ((!hasDate && !hasTime) || partOfDate != hasDate || (partOfTime && !hasTime)) {
        throw new DateTimeException("It gives no whole date or time");
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new UsageException(
          "TextInputBuilder.dateFormats() takes a pattern such as dd/MM/yyyy or MM/dd/yyyy HH:mm:ss, where MM is the month, mm the minute and HH the hour; \""
              + pattern
              + "\" is not one.",
          e);
    }
    steps = compile(pattern);
  }

  /** The same, with years of two digits in the hundred from this one on. */
  public DatePattern withFirstYear(int year) {
    return new DatePattern(pattern, year);
  }

  /** Whether it has a year of two digits. A single y also takes longer ones. */
  public boolean lacksCentury() {
    return QUOTED_OR_SHORT_YEAR
        .matcher(pattern)
        .results()
        .anyMatch(found -> found.group(1) != null);
  }

  private static DateTimeFormatterBuilder builder(String pattern, int firstYear) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher found = QUOTED_OR_SHORT_YEAR.matcher(pattern); found.find(); ) {
      if (found.group(1) != null) {
        builder
            .appendPattern(pattern.substring(done, found.start()))
            .appendValueReduced(
                ChronoField.YEAR, 2, found.group(1).length() == 2 ? 2 : 9, firstYear);
        done = found.end();
      }
    }
    return builder.appendPattern(pattern.substring(done));
  }

  private static Step @Nullable [] compile(String pattern) {
    List<Step> steps = new ArrayList<>();
    boolean quoted = false;
    int at = 0;
    while (at < pattern.length()) {
      char letter = pattern.charAt(at);
      int count = 1;
      if (letter > 127 || pattern.startsWith("''", at) || letter == '[') {
        return null;
      } else if (letter == '\'') {
        quoted = !quoted;
      } else if (quoted || !Character.isLetter(letter)) {
        steps.add(new Step(LITERAL, 1, 1, (byte) letter));
      } else {
        while (at + count < pattern.length() && pattern.charAt(at + count) == letter) {
          count++;
        }
        int part = NUMBERS.indexOf(letter == 'u' ? 'y' : letter);
        boolean exact = part == YEAR || part == FRACTION;
        if (part < 0 || (part == YEAR && count != 2 && count != 4) || (!exact && count > 2)) {
          return null;
        }
        // Spreadsheets drop leading zeros, which is unambiguous unless numbers touch.
        boolean touches =
            (at > 0 && NUMBERS.indexOf(pattern.charAt(at - 1)) >= 0)
                || (at + count < pattern.length()
                    && Character.isLetter(pattern.charAt(at + count)));
        if (touches && !exact && count == 1) {
          return null;
        }
        steps.add(new Step(part, exact || touches ? count : 1, exact ? count : 2, (byte) 0));
      }
      at += count;
    }
    return steps.toArray(Step[]::new);
  }

  /** Whether the text matches and its day exists. If so, its parts are set. */
  boolean scan(byte[] bytes, int from, int to, DateText parts) {
    if (steps == null) {
      return format(new String(bytes, from, to - from, UTF_8), parts);
    }
    int hour = 0;
    int minute = 0;
    int second = 0;
    int nanos = 0;
    int at = from;
    for (Step step : steps) {
      if (step.part == LITERAL) {
        if (at == to || bytes[at++] != step.literal) {
          return false;
        }
        continue;
      }
      int start = at;
      int value = 0;
      while (at < to && at - start < step.most && Ascii.isDigit(bytes[at])) {
        value = value * 10 + (bytes[at++] - '0');
      }
      if (at - start < step.fewest) {
        return false;
      }
      switch (NUMBERS.charAt(step.part)) {
        case 'y' ->
            parts.year = step.most == 2 ? firstYear + Math.floorMod(value - firstYear, 100) : value;
        case 'M' -> parts.month = value;
        case 'd' -> parts.day = value;
        case 'H' -> hour = value;
        case 'm' -> minute = value;
        case 's' -> second = value;
        default -> nanos = value * (int) Math.pow(10, 9 - step.most);
      }
    }
    parts.hasDate = hasDate;
    return at == to
        && (!hasDate || Days.of(parts.year, parts.month, parts.day) != Days.NONE)
        && (!hasTime || parts.setTime(hour, minute, second, nanos));
  }

  private boolean format(String text, DateText parts) {
    TemporalAccessor parsed;
    try {
      parsed = formatter.parse(text);
    } catch (DateTimeException e) {
      return false;
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId zone = parsed.query(TemporalQueries.zone());
    if (time != null) {
      parts.setTime(time.getHour(), time.getMinute(), time.getSecond(), time.getNano());
    }
    if (date != null) {
      parts.hasDate = true;
      parts.year = date.getYear();
      parts.month = date.getMonthValue();
      parts.day = date.getDayOfMonth();
      if (time != null && zone != null) {
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        parts.zoned = true;
        parts.offsetSeconds =
            (offset != null ? offset : zone.getRules().getOffset(date.atTime(time)))
                .getTotalSeconds();
      }
    }
    return date != null || time != null;
  }
}
