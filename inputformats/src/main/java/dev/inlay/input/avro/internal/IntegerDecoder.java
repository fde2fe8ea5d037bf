package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** Avro's int and long, with the range of the type that they stand for. */
record IntegerDecoder(long least, long greatest) implements Decoder {
  private static final long SECONDS_IN_A_DAY = 86_400;

  static IntegerDecoder of(Type type) {
    return switch (type.kind()) {
      case BYTE -> new IntegerDecoder(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> new IntegerDecoder(Short.MIN_VALUE, Short.MAX_VALUE);
      case INT, DATE -> new IntegerDecoder(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case UBYTE -> new IntegerDecoder(0, 0xFF);
      case USHORT -> new IntegerDecoder(0, 0xFFFF);
      case UINT -> new IntegerDecoder(0, 0xFFFF_FFFFL);
      case TIME -> new IntegerDecoder(0, SECONDS_IN_A_DAY * type.resolution().perSecond() - 1);
      default -> new IntegerDecoder(Long.MIN_VALUE, Long.MAX_VALUE);
    };
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    long value = in.nextLong();
    if (value < least || value > greatest) {
      in.reject(value + " is out of range for " + to.column(position).type() + ".");
    }
    to.setLong(position, value);
  }

  @Override
  public void skip(Block in) throws DataException {
    in.nextLong();
  }
}
