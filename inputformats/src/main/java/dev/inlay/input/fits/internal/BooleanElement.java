package dev.inlay.input.fits.internal;

import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** The binary forms L and X. */
enum BooleanElement implements Element {
  LOGICAL,
  BIT;

  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public long bytes(long count) {
    return this == BIT ? (count + Byte.SIZE - 1) / Byte.SIZE : count;
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position) {
    if (this == BIT) {
      to.setLong(position, (bytes[start + (index >> 3)] >> (7 - (index & 7))) & 1);
      return;
    }
    byte letter = bytes[start + index];
    if (letter == 'T' || letter == 'F') {
      to.setBoolean(position, letter == 'T');
    } else {
      to.setNull(position);
    }
  }
}
