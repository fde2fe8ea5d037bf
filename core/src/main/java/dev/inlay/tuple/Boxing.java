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
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns a stored value into a Java object. */
final class Boxing {
  private Boxing() {}

  static @Nullable Object box(Values from, int at) {
    Type type = from.column(at).type();
    return switch (type.kind()) {
      case NULL -> null;
      case BOOLEAN -> from.getBoolean(at);
      case BYTE, SHORT, INT, UBYTE, USHORT -> from.getInt(at);
      case LONG, UINT -> from.getLong(at);
      case ULONG -> new BigInteger(Long.toUnsignedString(from.getLong(at)));
      case FLOAT -> from.getFloat(at);
      case DOUBLE -> from.getDouble(at);
      case DECIMAL ->
          type.storage() == Storage.LONG
              ? BigDecimal.valueOf(from.getLong(at), type.scale())
              : new BigDecimal(new BigInteger(bytes(from, at)), type.scale());
      case STRING, ENUM, JSON -> from.getString(at);
      case BYTES -> bytes(from, at);
      case UUID -> {
        ByteBuffer halves = ByteBuffer.wrap(bytes(from, at));
        yield new UUID(halves.getLong(), halves.getLong());
      }
      case DATE -> LocalDate.ofEpochDay(from.getLong(at));
      case TIME -> LocalTime.MIDNIGHT.plus(elapsed(from, at));
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.EPOCH.plus(elapsed(from, at)), ZoneOffset.UTC);
      case TIMESTAMPTZ -> Instant.EPOCH.plus(elapsed(from, at));
      case DURATION -> elapsed(from, at);
      case LIST -> from.getList(at).toList();
      case STRUCT -> from.getStruct(at).copy();
      case MAP -> map(from.getList(at));
    };
  }

  private static byte[] bytes(Values from, int at) {
    int offset = from.bytesOffset(at);
    return Arrays.copyOfRange(from.bytesArray(at), offset, offset + from.bytesLength(at));
  }

  private static Duration elapsed(Values from, int at) {
    Resolution resolution = from.column(at).type().resolution();
    long ticks = from.getLong(at);
    return Duration.ofSeconds(
        ticks / resolution.perSecond(), ticks % resolution.perSecond() * resolution.nanos());
  }

  private static Map<@Nullable Object, @Nullable Object> map(ValueList entries) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      Tuple entry = entries.getStruct(i);
      map.put(entry.get(0), entry.get(1));
    }
    return map;
  }
}
