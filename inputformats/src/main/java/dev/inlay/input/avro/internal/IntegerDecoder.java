package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.LongRange;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** Avro's int and long, with the range of the type that they stand for. */
record IntegerDecoder(long least, long greatest) implements Decoder {

  static IntegerDecoder of(Type type) {
    LongRange range = LongRange.of(type);
    // Avro's times stop short of 24:00.
    return new IntegerDecoder(range.least(), range.greatest() - (type.kind() == Kind.TIME ? 1 : 0));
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
