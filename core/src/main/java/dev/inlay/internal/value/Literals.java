package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ValueText#ofScalar} writes. */
public final class Literals {
  /** No column holds a number with a larger exponent, and scaling one would take very long. */
  private static final int LARGEST_SCALE = 400;

  private static final int DATE_LENGTH = "2000-01-01".length();

  private Literals() {}

  /**
   * A value that compares with those of a type, or null if the text is none. A number may be one
   * that the type cannot hold.
   */
  public static @Nullable Object parse(String text, Type type) {
    String bare = text.strip();
    try {
      return switch (type.kind()) {
        case NULL, STRING, ENUM, JSON -> text;
        case BOOLEAN ->
            (bare.equalsIgnoreCase("true") || bare.equalsIgnoreCase("false"))
                ? Boolean.valueOf(bare)
                : null;
        case BYTES ->
            text.startsWith("\\x")
                ? HexFormat.of().parseHex(text.substring(2))
                : text.getBytes(UTF_8);
        case UUID -> UUID.fromString(bare);
        case DATE -> LocalDate.parse(bare);
        case TIME -> LocalTime.parse(bare);
        case TIMESTAMP -> LocalDateTime.parse(withTime(bare, "T00:00"));
        case TIMESTAMPTZ -> OffsetDateTime.parse(withTime(bare, "T00:00Z")).toInstant();
        case DURATION -> Duration.parse(bare);
        case LIST, STRUCT, MAP -> null;
        default -> number(bare, type.kind());
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  private static String withTime(String text, String midnight) {
    return text.length() == DATE_LENGTH ? text + midnight : text.replace(' ', 'T');
  }

  private static @Nullable Number number(String text, Kind kind) {
    if (text.equals("NaN") || text.endsWith("Infinity")) {
      return Double.valueOf(text);
    }
    BigDecimal exact = new BigDecimal(text);
    if (Math.abs((long) exact.scale()) > LARGEST_SCALE) {
      return null;
    }
    float single = exact.floatValue();
    if (kind == Kind.FLOAT
        && Float.isFinite(single)
        && new BigDecimal(Float.toString(single)).compareTo(exact) == 0) {
      return single;
    }
    return kind == Kind.FLOAT || kind == Kind.DOUBLE ? (Number) exact.doubleValue() : exact;
  }
}
