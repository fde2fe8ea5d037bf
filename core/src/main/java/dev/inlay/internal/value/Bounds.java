package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a range's bounds. A bound has to compare with its column's values, but may lie
 * between or beyond them, as 2.5 does among integers.
 */
public final class Bounds {
  /** No column holds a number with a larger exponent, and scaling one would take very long. */
  private static final int LARGEST_SCALE = 400;

  private Bounds() {}

  /** Reads the spellings of {@link ValueParsers}, without the limits of the column's type. */
  public static Object parse(String text, Column column) {
    Object value;
    try {
      value = parse(text, column.type());
    } catch (IllegalArgumentException | DateTimeException e) {
      value = null;
    }
    if (value == null) {
      throw new UsageException(
          "\"%.80s\" is no bound for the column \"%s\": it is not of type %s."
              .formatted(text, column.name(), column.type()));
    }
    return value;
  }

  private static @Nullable Object parse(String text, Type type) {
    String bare = text.strip();
    byte[] bytes = bare.getBytes(UTF_8);
    return switch (type.kind()) {
      case NULL, STRING, ENUM, JSON -> text;
      case BYTES -> ValueParsers.parse(text, type);
      case BOOLEAN -> ValueParsers.parse(bare, type);
      case UUID -> UUID.fromString(bare);
      case DURATION -> Duration.parse(bare);
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG, FLOAT, DOUBLE, DECIMAL ->
          number(bytes, type);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> {
        DateText date = new DateText(List.of());
        yield date.scanDeclared(bytes, 0, bytes.length) ? date.keyValue(type.kind()) : null;
      }
      case LIST, STRUCT, MAP -> null;
    };
  }

  private static @Nullable Number number(byte[] text, Type type) {
    NumberText number = new NumberText(Spelling.STANDARD);
    if (!number.scan(text, 0, text.length)) {
      return null;
    }
    if (number.isWord()) {
      return number.toDouble();
    }
    BigDecimal exact = number.toDecimal();
    if (Math.abs((long) exact.scale()) > LARGEST_SCALE) {
      return null;
    }
    // On floats, 12.3 means the float that prints so, which no double 12.3 equals.
    float single = exact.floatValue();
    if (type.kind() == Kind.FLOAT
        && Float.isFinite(single)
        && ValueText.isPrintedFloat(exact.doubleValue())) {
      return single;
    }
    return type.storage() == Storage.DOUBLE ? (Number) exact.doubleValue() : exact;
  }

  /** A caller's bound in the classes of the first columns, wherever those can hold it. */
  public static Key fit(Key bound, Schema columns) {
    return map(bound, columns, Bounds::fit);
  }

  private static @Nullable Object fit(@Nullable Object given, Column column) {
    Type type = column.type();
    Object value = widen(given, column);
    Tuple holder = new Tuple(Schema.of(column));
    try {
      holder.set(0, value);
      return holder.get(0);
    } catch (IllegalArgumentException e) {
      if (type.storage() == Storage.LONG) {
        holder.setLong(0, 0);
      }
      Object example = holder.get(0);
      if (type.kind() == Kind.NULL
          || (type.kind().isNumber() && value instanceof Number)
          || (type.kind().isText() && value instanceof String)
          || (example != null && example.getClass().isInstance(value))) {
        return value;
      }
      throw new UsageException("The bound does not fit the index: " + e.getMessage(), e);
    }
  }

  /**
   * A bound for columns that have become wider. Numbers stay as they are: they compare by value.
   */
  public static Key widen(Key bound, Schema columns) {
    return map(bound, columns, Bounds::widen);
  }

  private static @Nullable Object widen(@Nullable Object value, Column column) {
    Kind kind = column.type().kind();
    if (value instanceof LocalDate date && kind == Kind.TIMESTAMP) {
      return date.atStartOfDay();
    }
    return value instanceof String text && kind == Kind.BYTES ? text.getBytes(UTF_8) : value;
  }

  /** Whether the first columns can hold a bound exactly, or there is no bound. */
  public static boolean fits(@Nullable Key bound, Schema columns) {
    Tuple holder = new Tuple(columns);
    return bound == null
        || IntStream.range(0, bound.size()).allMatch(i -> hold(bound.get(i), holder, i));
  }

  /** Sets a value, and tells whether it is held exactly. */
  static boolean hold(@Nullable Object value, Tuple holder, int position) {
    return Conversions.set(value, holder, position)
        && Key.of(holder.get(position)).equals(Key.of(value));
  }

  private static Key map(
      Key bound, Schema columns, BiFunction<@Nullable Object, Column, @Nullable Object> change) {
    @Nullable Object[] values = new Object[bound.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = change.apply(bound.get(i), columns.column(i));
    }
    return Key.of(values);
  }
}
