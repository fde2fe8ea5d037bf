package dev.inlay.tuple;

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
      store(value, column.type(), to, at);
    } catch (ClassCastException | ArithmeticException | NumberFormatException e) {
      throw new IllegalArgumentException(
          "\"%s\" is of type %s, and cannot hold the %s %s."
              .formatted(column.name(), column.type(), value.getClass().getSimpleName(), value),
          e);
    }
  }

  private static void store(Object value, Type type, Values to, int at) {
    switch (type.kind()) {
      case NULL -> require(false);
      case BOOLEAN -> to.setBoolean(at, (Boolean) value);
      case BYTE -> to.setLong(at, integer(value, Byte.MIN_VALUE, Byte.MAX_VALUE));
      case SHORT -> to.setLong(at, integer(value, Short.MIN_VALUE, Short.MAX_VALUE));
      case INT -> to.setLong(at, integer(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
      case LONG -> to.setLong(at, integer(value, Long.MIN_VALUE, Long.MAX_VALUE));
      case UBYTE -> to.setLong(at, integer(value, 0, 0xFF));
      case USHORT -> to.setLong(at, integer(value, 0, 0xFFFF));
      case UINT -> to.setLong(at, integer(value, 0, 0xFFFF_FFFFL));
      case ULONG ->
          to.setLong(at, Long.parseUnsignedLong(exact(value).toBigIntegerExact().toString()));
      case FLOAT -> to.setDouble(at, rounded(value, ((Number) value).floatValue()));
      case DOUBLE -> to.setDouble(at, rounded(value, ((Number) value).doubleValue()));
      case DECIMAL -> decimal(exact(value).setScale(type.scale()), type, to, at);
      case STRING, JSON -> to.setString(at, ((CharSequence) value).toString());
      case ENUM -> {
        String symbol = value instanceof Enum<?> constant ? constant.name() : (String) value;
        require(type.symbols().contains(symbol));
        to.setString(at, symbol);
      }
      case BYTES -> bytes((byte[]) value, to, at);
      case UUID -> {
        UUID id = (UUID) value;
        ByteBuffer halves = ByteBuffer.allocate(2 * Long.BYTES);
        halves.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        bytes(halves.array(), to, at);
      }
      case DATE ->
          to.setLong(
              at, integer(((LocalDate) value).toEpochDay(), Integer.MIN_VALUE, Integer.MAX_VALUE));
      case TIME -> to.setLong(at, ticks(Duration.ofNanos(((LocalTime) value).toNanoOfDay()), type));
      case TIMESTAMP ->
          to.setLong(at, ticks(((LocalDateTime) value).toInstant(ZoneOffset.UTC), type));
      case TIMESTAMPTZ -> to.setLong(at, ticks((Instant) value, type));
      case DURATION -> to.setLong(at, ticks((Duration) value, type));
      case LIST -> {
        List<?> elements = (List<?>) value;
        ValueList list = to.startList(at);
        elements.forEach(element -> list.set(list.add(), element));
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
      }
    }
  }

  private static long integer(Object value, long least, long greatest) {
    long number =
        value instanceof Long || value instanceof Integer
            ? ((Number) value).longValue()
            : exact(value).longValueExact();
    require(number >= least && number <= greatest);
    return number;
  }

  /** A number may be rounded to fit, but not to infinity. */
  private static double rounded(Object value, double nearest) {
    require(!Double.isInfinite(nearest) || value instanceof Float || value.equals(nearest));
    return nearest;
  }

  private static BigDecimal exact(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal
        : new BigDecimal(((Number) value).toString());
  }

  private static void decimal(BigDecimal scaled, Type type, Values to, int at) {
    require(scaled.precision() <= type.precision());
    BigInteger unscaled = scaled.unscaledValue();
    if (type.storage() == Storage.LONG) {
      to.setLong(at, unscaled.longValue());
    } else {
      bytes(unscaled.toByteArray(), to, at);
    }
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

  private static void struct(List<?> fields, Values to, int at) {
    Tuple struct = to.startStruct(at);
    require(fields.size() == struct.size());
    for (int i = 0; i < struct.size(); i++) {
      struct.set(i, fields.get(i));
    }
  }

  private static void bytes(byte[] value, Values to, int at) {
    to.setBytes(at, value, 0, value.length);
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new ArithmeticException("out of range");
    }
  }
}
