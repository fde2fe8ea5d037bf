package dev.inlay.input.fits.internal;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** The binary forms C and M. TZERO is real, so it moves only the real part. */
record ComplexElement(RealElement part) implements Element {
  @Override
  public Type type() {
    return Type.struct(Schema.of(Column.of("real", part.type()), Column.of("imag", part.type())));
  }

  @Override
  public long bytes(long count) {
    return Hdu.product(part.bytes(count), 2);
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position) {
    int at = start + 2 * index * part.width();
    Tuple parts = to.startStruct(position);
    parts.setDouble(0, part.scaling().apply(part.valueAt(bytes, at)));
    parts.setDouble(1, part.scaling().scale() * part.valueAt(bytes, at + part.width()));
  }
}
