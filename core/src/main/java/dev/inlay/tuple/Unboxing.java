package dev.inlay.tuple;

import dev.inlay.internal.value.LongRange;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Stores a Java object as a value of a column's type, or refuses it. */
final class Unboxing {
  private Unboxing() {}

  static void unbox(Object value, Values to, int at) {
    Column column = to.column(at);
    try {
      require(store(value, column.type(), to, at));
    } catch (ClassCastException | ArithmeticException | NumberFormatException e) {
      throw new IllegalArgumentException(
          "\"%s\" is of type %s, and cannot hold the %s %s."
              .formatted(column.name(), column.type(), value.getClass().getSimpleName(), value),
          e);
    }
  }

  /** Returns false, or throws, if the type cannot hold the value. */
  private static boolean store(Object value, Type type, Values to, int at) {
    return switch (type.kind()) {
      case NULL -> false;
      case BOOLEAN -> whole((Boolean) value ? 1 : 0, to, at);
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT -> integer(value, type, to, at);
      case ULONG ->
          whole(Long.parseUnsignedLong(exact(value).toBigIntegerExact().toString()), to, at);
      case FLOAT -> rounded(value, ((Number) value).floatValue(), to, at);
      case DOUBLE -> rounded(value, ((Number) value).doubleValue(), to, at);
      case DECIMAL -> decimal(exact(value).setScale(type.scale()), type, to, at);
      case STRING, JSON -> text(((CharSequence) value).toString(), to, at);
      case ENUM -> {
        String symbol = value instanceof Enum<?> constant ? constant.name() : (String) value;
        yield type.symbols().contains(symbol) && text(symbol, to, at);
      }
      case BYTES -> bytes((byte[]) value, to, at);
      case UUID -> {
        UUID id = (UUID) value;
        ByteBuffer halves = ByteBuffer.allocate(2 * Long.BYTES);
        halves.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        yield bytes(halves.array(), to, at);
      }
      case DATE -> integer(((LocalDate) value).toEpochDay(), type, to, at);
      case TIME -> whole(ticks(Duration.ofNanos(((LocalTime) value).toNanoOfDay()), type), to, at);
      case TIMESTAMP ->
          whole(ticks(((LocalDateTime) value).toInstant(ZoneOffset.UTC), type), to, at);
      case TIMESTAMPTZ -> whole(ticks((Instant) value, type), to, at);
      case DURATION -> whole(ticks((Duration) value, type), to, at);
      case LIST -> {
        List<?> elements = (List<?>) value;
        ValueList list = to.startList(at);
        elements.forEach(element -> list.set(list.add(), element));
        yield true;
      }
      case STRUCT -> struct(value instanceof Tuple row ? row.toList() : (List<?>) value, to, at);
      case MAP -> {
        Map<?, ?> map = (Map<?, ?>) value;
        ValueList entries = to.startList(at);
        for (Map.Entry<?, ?> source : map.entrySet()) {
          Tuple entry = entries.startStruct(entries.add());
          entry.set(0, source.getKey());
          entry.set(1, source.getValue());
        }
        yield true;
      }
    };
  }

  private static boolean integer(Object value, Type type, Values to, int at) {
    long number =
        value instanceof Long || value instanceof Integer
            ? ((Number) value).longValue()
            : exact(value).longValueExact();
    return LongRange.of(type).contains(number) && whole(number, to, at);
  }

  private static boolean whole(long value, Values to, int at) {
    to.setLong(at, value);
    return true;
  }

  private static boolean text(String value, Values to, int at) {
    to.setString(at, value);
    return true;
  }

  /** A number may be rounded to fit, but not to infinity. */
  private static boolean rounded(Object value, double nearest, Values to, int at) {
    require(!Double.isInfinite(nearest) || value instanceof Float || value.equals(nearest));
    to.setDouble(at, nearest);
    return true;
  }

  private static BigDecimal exact(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(((Number) value).toString());
  }

  private static boolean decimal(BigDecimal scaled, Type type, Values to, int at) {
    require(scaled.precision() <= type.precision());
    BigInteger unscaled = scaled.unscaledValue();
    return type.storage() == Storage.LONG
        ? whole(unscaled.longValue(), to, at)
        : bytes(unscaled.toByteArray(), to, at);
  }

  private static long ticks(Instant time, Type type) {
    return ticks(Duration.ofSeconds(time.getEpochSecond(), time.getNano()), type);
  }

  private static long ticks(Duration time, Type type) {
    long seconds = time.getSeconds();
    int nanos = time.getNano();
    Resolution resolution = type.resolution();
    require(nanos % resolution.nanos() == 0);
    // Counting back from the next second reaches the least long without overflow on the way.
    int borrowed = seconds < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(seconds + borrowed, resolution.perSecond()),
        nanos / resolution.nanos() - borrowed * resolution.perSecond());
  }

  private static boolean struct(List<?> fields, Values to, int at) {
    Tuple struct = to.startStruct(at);
    require(fields.size() == struct.size());
    for (int i = 0; i < struct.size(); i++) {
      struct.set(i, fields.get(i));
    }
    return true;
  }

  private static boolean bytes(byte[] value, Values to, int at) {
    to.setBytes(at, value, 0, value.length);
    return true;
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new ArithmeticException("out of range");
    }
  }
}
