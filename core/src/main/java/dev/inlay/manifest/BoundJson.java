package dev.inlay.manifest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.index.Key;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a bound's values. padawan fails on a value under one of its three tags that Python
 * cannot hold, and passes other tags through, so such values get tags of their own.
 */
final class BoundJson {
  private static final Pattern TIMEDELTA = Pattern.compile("(-?\\d+)d(\\d+)s(\\d+)u");
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MAX_PYTHON_DAYS = 999_999_999;

  private BoundJson() {}

  static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Key key) {
      json.writeStartArray();
      for (int i = 0; i < key.size(); i++) {
        write(key.get(i), json);
      }
      json.writeEndArray();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Double || value instanceof Float) {
      json.writeNumber(((Number) value).doubleValue());
    } else if (value instanceof Number && !(value instanceof BigDecimal)) {
      json.writeNumber(value.toString());
    } else {
      Map.Entry<String, String> tagged = tag(value);
      json.writeStartObject();
      json.writeStringField(tagged.getKey(), tagged.getValue());
      json.writeEndObject();
    }
  }

  /** Takes a bound as {@link JsonTree} gives it. */
  static Key read(List<?> values) {
    @Nullable Object[] key = new Object[values.size()];
    for (int i = 0; i < key.length; i++) {
      key[i] = readValue(values.get(i));
    }
    return Key.of(key);
  }

  private static @Nullable Object readValue(@Nullable Object value) {
    if (value instanceof Map<?, ?> tagged && tagged.size() == 1) {
      Map.Entry<?, ?> entry = tagged.entrySet().iterator().next();
      return untag(String.valueOf(entry.getKey()), String.valueOf(entry.getValue()));
    }
    if (value instanceof Map<?, ?> || value instanceof List<?>) {
      throw new IllegalArgumentException("A bound holds %s, which is no key.".formatted(value));
    }
    return value;
  }

  private static Map.Entry<String, String> tag(Object value) {
    if (value instanceof BigDecimal decimal) {
      return Map.entry("$decimal", decimal.toPlainString());
    }
    if (value instanceof LocalDate date) {
      return Map.entry(fitsPython(date) ? "$date" : "$far_date", date.toString());
    }
    if (value instanceof LocalDateTime time) {
      return tagDateTime(time, "");
    }
    if (value instanceof Instant instant) {
      return tagDateTime(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), "+00:00");
    }
    if (value instanceof LocalTime time) {
      return Map.entry("$time", text(time));
    }
    if (value instanceof Duration duration) {
      return tagDuration(duration);
    }
    if (value instanceof byte[] bytes) {
      return Map.entry("$bytes", HexFormat.of().formatHex(bytes));
    }
    if (value instanceof UUID) {
      return Map.entry("$uuid", value.toString());
    }
    throw new IllegalArgumentException("A %s cannot be a bound.".formatted(value.getClass()));
  }

  private static Object untag(String tag, String text) {
    return switch (tag) {
      case "$decimal" -> new BigDecimal(text);
      case "$date", "$far_date" -> LocalDate.parse(text);
      case "$datetime", "$far_datetime" -> parseDateTime(text);
      case "$time" -> LocalTime.parse(text);
      case "$timedelta" -> parseTimedelta(text);
      case "$nanoseconds" -> parseNanoseconds(text);
      case "$bytes" -> HexFormat.of().parseHex(text);
      case "$uuid" -> UUID.fromString(text);
      default ->
          throw new IllegalArgumentException("A bound has the unknown tag %s.".formatted(tag));
    };
  }

  private static boolean fitsPython(LocalDate date) {
    return date.getYear() >= 1 && date.getYear() <= 9999;
  }

  private static Map.Entry<String, String> tagDateTime(LocalDateTime time, String offset) {
    return Map.entry(
        fitsPython(time.toLocalDate()) ? "$datetime" : "$far_datetime",
        time.toLocalDate() + "T" + text(time.toLocalTime()) + offset);
  }

  /** Python before 3.11 wants the seconds, and three or six digits after them, as here. */
  private static String text(LocalTime time) {
    return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
  }

  private static Map.Entry<String, String> tagDuration(Duration duration) {
    long days = Math.floorDiv(duration.getSeconds(), SECONDS_PER_DAY);
    if (duration.getNano() % 1000 != 0 || Math.abs(days) > MAX_PYTHON_DAYS) {
      BigDecimal nanos =
          BigDecimal.valueOf(duration.getSeconds())
              .movePointRight(9)
              .add(BigDecimal.valueOf(duration.getNano()));
      return Map.entry("$nanoseconds", nanos.toPlainString());
    }
    long seconds = Math.floorMod(duration.getSeconds(), SECONDS_PER_DAY);
    return Map.entry(
        "$timedelta",
        String.format(Locale.ROOT, "%dd%ds%du", days, seconds, duration.getNano() / 1000));
  }

  private static Object parseDateTime(String text) {
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
    return time instanceof OffsetDateTime zoned ? zoned.toInstant() : time;
  }

  private static Duration parseTimedelta(String text) {
    Matcher parts = TIMEDELTA.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("'%s' is no $timedelta.".formatted(text));
    }
    return Duration.ofDays(Long.parseLong(parts.group(1)))
        .plusSeconds(Long.parseLong(parts.group(2)))
        .plusNanos(Math.multiplyExact(Long.parseLong(parts.group(3)), 1000));
  }

  private static Duration parseNanoseconds(String text) {
    BigInteger[] parts = new BigInteger(text).divideAndRemainder(BigInteger.TEN.pow(9));
    return Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValue());
  }
}
