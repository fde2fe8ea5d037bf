package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Values;

/** The primitives that always take the same number of bytes. */
enum FixedDecoder implements Decoder {
  NULL(0),
  BOOLEAN(1),
  FLOAT(Float.BYTES),
  DOUBLE(Double.BYTES);

  private final int size;

  FixedDecoder(int size) {
    this.size = size;
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    int at = in.take(size);
    switch (this) {
      case NULL -> to.setNull(position);
      case BOOLEAN -> to.setBoolean(position, in.bytes()[at] != 0);
      case FLOAT -> to.setDouble(position, Float.intBitsToFloat(Bytes.intLe(in.bytes(), at)));
      case DOUBLE -> to.setDouble(position, Double.longBitsToDouble(Bytes.longLe(in.bytes(), at)));
    }
  }

  @Override
  public void skip(Block in) throws DataException {
    in.take(size);
  }
}
