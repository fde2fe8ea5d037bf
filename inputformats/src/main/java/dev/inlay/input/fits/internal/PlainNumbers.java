package dev.inlay.input.fits.internal;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the numbers that need no null check and no scaling, which most of a catalog is, with no
 * call through an interface.
 */
final class PlainNumbers {
  private static final int LONG = 0;
  private static final int INT = 1;
  private static final int SHORT = 2;
  private static final int DOUBLE = 3;

  /** In the order of the constants above. */
  private static final List<Type> TYPES =
      List.of(Type.LONG, Type.INT, Type.SHORT, Type.DOUBLE, Type.FLOAT);

  /** A chain, because the compiler's set-up for a counted loop costs more than a few columns do. */
  private record Step(int type, int offset, int position, @Nullable Step next) {}

  private @Nullable Step first;

  /** Takes on a field if it is plain, and says whether it did. */
  boolean add(Field field, int offset, int position) {
    Element element = field.element();
    boolean plain =
        (element instanceof IntegerElement integer && integer.isPlain())
            || (element instanceof RealElement real && real.scaling().isIdentity());
    int type = TYPES.indexOf(element.type());
    if (!plain || !field.shape().isScalar() || type < 0) {
      return false;
    }
    first = new Step(type, offset, position, first);
    return true;
  }

  void decode(byte[] bytes, int start, Tuple row) {
    for (Step step = first; step != null; step = step.next) {
      int at = start + step.offset;
      switch (step.type) {
        case LONG -> row.setLong(step.position, Bytes.longBe(bytes, at));
        case INT -> row.setLong(step.position, Bytes.intBe(bytes, at));
        case SHORT -> row.setLong(step.position, IntegerElement.shortAt(bytes, at));
        case DOUBLE -> row.setDouble(step.position, RealElement.doubleAt(bytes, at));
        default -> row.setDouble(step.position, RealElement.floatAt(bytes, at));
      }
    }
  }

  /** Decodes so many of the buffer's next rows. */
  void decode(RowBuffer buffer, ColumnVector[] columns, int at, int rows) {
    for (Step step = first; step != null; step = step.next) {
      long[] values = columns[step.position].values();
      int start = buffer.next() + step.offset;
      if (step.type <= DOUBLE) {
        int unusedBits =
            step.type == INT ? Integer.SIZE : step.type == SHORT ? Long.SIZE - Short.SIZE : 0;
        bits(buffer.bytes(), start, buffer.stride(), unusedBits, values, at, at + rows);
      } else {
        floats(buffer.bytes(), start, buffer.stride(), values, at, at + rows);
      }
    }
  }

  private static void bits(
      byte[] bytes, int start, int stride, int unusedBits, long[] values, int from, int to) {
    for (int i = from, at = start; i < to; i++, at += stride) {
      values[i] = Bytes.longBe(bytes, at) >> unusedBits;
    }
  }

  private static void floats(byte[] bytes, int start, int stride, long[] values, int from, int to) {
    for (int i = from, at = start; i < to; i++, at += stride) {
      values[i] = Double.doubleToRawLongBits(RealElement.floatAt(bytes, at));
    }
  }
}
