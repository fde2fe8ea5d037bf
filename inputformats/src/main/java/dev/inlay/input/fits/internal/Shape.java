package dev.inlay.input.fits.internal;

import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.util.ArrayList;
import java.util.List;

/** How a field's values nest in lists. The outermost list is as long as the values last. */
final class Shape {
  static final Shape SCALAR = new Shape(new long[0]);
  static final Shape FLAT = new Shape(new long[] {1});

  /** What a value costs at least in a list in memory, whatever it takes in the file. */
  private static final int SLOT_BYTES = 8;

  /** The stored values in one element of each level's list, from the innermost. */
  private final long[] strides;

  Shape(long[] strides) {
    this.strides = strides;
  }

  boolean isScalar() {
    return strides.length == 0;
  }

  /**
   * The length of each level's lists from the outermost, in a cell of so many values; none if it
   * has none.
   */
  List<Integer> lengths(long count) {
    List<Integer> lengths = new ArrayList<>();
    for (int level = strides.length - 1;
        level >= 0 && count > 0 && count <= Integer.MAX_VALUE / 4;
        level--) {
      lengths.add(
          (int) ((level == strides.length - 1 ? count : strides[level + 1]) / strides[level]));
    }
    return lengths;
  }

  Type type(Type element) {
    Type type = element;
    for (int level = 0; level < strides.length; level++) {
      type = Type.list(type);
    }
    return type;
  }

  /** What a cell of this many values counts against the limit on a record's size. */
  long cost(Element element, long count) {
    long slots = 0;
    for (long stride : strides) {
      slots = Math.min(Hdu.MOST_BYTES, slots + count / stride);
    }
    return Math.max(element.bytes(count), Hdu.product(slots, SLOT_BYTES));
  }

  void decode(Element element, byte[] bytes, int start, int count, Values to, int position)
      throws Element.WrongValueException {
    if (isScalar()) {
      element.decode(bytes, start, 0, count, to, position);
    } else {
      fill(element, bytes, start, strides.length - 1, 0, count, to.startList(position));
    }
  }

  private void fill(
      Element element, byte[] bytes, int start, int level, long from, int end, ValueList list)
      throws Element.WrongValueException {
    long stride = strides[level];
    for (long index = from; index < end; index += stride) {
      int stop = (int) Math.min(end, index + stride);
      if (level == 0) {
        element.decode(bytes, start, (int) index, stop - (int) index, list, list.add());
      } else {
        fill(element, bytes, start, level - 1, index, stop, list.startList(list.add()));
      }
    }
  }
}
