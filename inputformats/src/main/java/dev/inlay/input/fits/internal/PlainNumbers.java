package dev.inlay.input.fits.internal;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Decodes the scalars that need no null check and no scaling, which most of a catalog is, in one
 * short loop for each type and with no call through an interface.
 */
final class PlainNumbers {
  private static final List<Type> TYPES =
      List.of(Type.LONG, Type.INT, Type.SHORT, Type.DOUBLE, Type.FLOAT);

  /** For each of the types, pairs of an offset in the row and a position in the tuple. */
  private final int[][] places = new int[TYPES.size()][0];

  /** Takes on a field if it is plain, and says whether it did. */
  boolean add(Field field, int offset, int position) {
    Element element = field.element();
    boolean plain =
        (element instanceof IntegerElement integer && integer.isPlain())
            || (element instanceof RealElement real && real.scaling().isIdentity());
    int group = TYPES.indexOf(element.type());
    if (!plain || !field.shape().isScalar() || group < 0) {
      return false;
    }
    int length = places[group].length;
    places[group] = Arrays.copyOf(places[group], length + 2);
    places[group][length] = offset;
    places[group][length + 1] = position;
    return true;
  }

  void decode(byte[] bytes, int start, Tuple row) {
    int[] pairs = places[0];
    for (int i = 0; i < pairs.length; i += 2) {
      row.setLong(pairs[i + 1], Bytes.longBe(bytes, start + pairs[i]));
    }
    pairs = places[1];
    for (int i = 0; i < pairs.length; i += 2) {
      row.setLong(pairs[i + 1], Bytes.intBe(bytes, start + pairs[i]));
    }
    pairs = places[2];
    for (int i = 0; i < pairs.length; i += 2) {
      row.setLong(pairs[i + 1], IntegerElement.shortAt(bytes, start + pairs[i]));
    }
    pairs = places[3];
    for (int i = 0; i < pairs.length; i += 2) {
      row.setDouble(pairs[i + 1], RealElement.doubleAt(bytes, start + pairs[i]));
    }
    pairs = places[4];
    for (int i = 0; i < pairs.length; i += 2) {
      row.setDouble(pairs[i + 1], RealElement.floatAt(bytes, start + pairs[i]));
    }
  }
}
