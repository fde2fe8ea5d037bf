package dev.inlay.internal.value;

import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.math.BigInteger;

/** The longs that stand for values of a type, from the least to the greatest. */
public record LongRange(long least, long greatest) {
  private static final LongRange INT8 = new LongRange(Byte.MIN_VALUE, Byte.MAX_VALUE);
  private static final LongRange INT16 = new LongRange(Short.MIN_VALUE, Short.MAX_VALUE);
  private static final LongRange INT32 = new LongRange(Integer.MIN_VALUE, Integer.MAX_VALUE);
  private static final LongRange UINT8 = new LongRange(0, 0xFF);
  private static final LongRange UINT16 = new LongRange(0, 0xFFFF);
  private static final LongRange UINT32 = new LongRange(0, 0xFFFF_FFFFL);
  private static final LongRange ALL = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE);

  /** The range of a type that has {@link Storage#LONG}. A time may be the end of its day. */
  public static LongRange of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new LongRange(0, 1);
      case BYTE -> INT8;
      case SHORT -> INT16;
      case INT, DATE -> INT32;
      case UBYTE -> UINT8;
      case USHORT -> UINT16;
      case UINT -> UINT32;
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
