package dev.inlay.input.fits.internal;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** The binary forms E and D. */
record RealElement(int width, Scaling scaling) implements Element {
  @Override
  public Type type() {
    return width == Float.BYTES && scaling.isIdentity() ? Type.FLOAT : Type.DOUBLE;
  }

  @Override
  public long bytes(long count) {
    return Hdu.product(count, width);
  }

  static double floatAt(byte[] bytes, int at) {
    return Float.intBitsToFloat(Bytes.intBe(bytes, at));
  }

  static double doubleAt(byte[] bytes, int at) {
    return Double.longBitsToDouble(Bytes.longBe(bytes, at));
  }

  double valueAt(byte[] bytes, int at) {
    return width == Float.BYTES ? floatAt(bytes, at) : doubleAt(bytes, at);
  }

  @Override
  public void decode(byte[] bytes, int start, int index, int count, Values to, int position) {
    to.setDouble(position, scaling.apply(valueAt(bytes, start + index * width)));
  }
}
