package dev.inlay.internal.value;

import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.math.BigInteger;

/** The longs that stand for values of a type, from the least to the greatest. */
public record LongRange(long least, long greatest) {
  private static final LongRange ALL = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE);

  /** The range of a type that has {@link Storage#LONG}. A time may be the end of its day. */
  public static LongRange of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new LongRange(0, 1);
      case BYTE -> new LongRange(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> new LongRange(Short.MIN_VALUE, Short.MAX_VALUE);
      case INT, DATE -> new LongRange(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case UBYTE -> new LongRange(0, 0xFF);
      case USHORT -> new LongRange(0, 0xFFFF);
      case UINT -> new LongRange(0, 0xFFFF_FFFFL);
      case LONG, ULONG, TIMESTAMP, TIMESTAMPTZ, DURATION -> ALL;
      case TIME -> new LongRange(0, Days.ticks(type));
      case DECIMAL -> {
        long nines = BigInteger.TEN.pow(type.precision()).longValueExact() - 1;
        yield new LongRange(-nines, nines);
      }
      case NULL, FLOAT, DOUBLE, STRING, ENUM, JSON, BYTES, UUID, LIST, STRUCT, MAP ->
          throw new IllegalArgumentException(type + " is not held as a long");
    };
  }

  public boolean contains(long value) {
    return value >= least && value <= greatest;
  }
}
