package dev.inlay.input.ecsv.internal;

import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;

/**
 * Reads arrays of numbers or booleans. They are nearly JSON, but hold NaN, Python's True, and
 * Gaia's quoted "True"; and they are most of a light curve's bytes, so no string is made for them.
 */
final class ArrayParser implements ValueParser {
  private static final int WRONG = -1;

  private final int dimensions;
  private final ValueParser element;

  ArrayParser(int dimensions, ValueParser element) {
    this.dimensions = dimensions;
    this.element = element;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    return value(bytes, from, to, dimensions, into, position) == to;
  }

  /** Returns where the value and the blanks after it end. */
  private int value(byte[] bytes, int from, int to, int levels, Values into, int position) {
    int at = Ascii.skipBlanks(bytes, from, to);
    if (at == to || bytes[at] != '[') {
      return scalar(bytes, at, to, levels, into, position);
    }
    if (levels == 0) {
      return WRONG;
    }
    ValueList list = into.startList(position);
    int first = Ascii.skipBlanks(bytes, at + 1, to);
    if (first < to && bytes[first] == ']') {
      return Ascii.skipBlanks(bytes, first + 1, to);
    }
    do {
      at = value(bytes, at + 1, to, levels - 1, list, list.add());
      if (at == WRONG || at == to) {
        return WRONG;
      }
    } while (bytes[at] == ',');
    return bytes[at] == ']' ? Ascii.skipBlanks(bytes, at + 1, to) : WRONG;
  }

  private int scalar(byte[] bytes, int from, int to, int levels, Values into, int position) {
    int next = from;
    while (next < to && bytes[next] != ',' && bytes[next] != ']') {
      next++;
    }
    int end = Ascii.dropBlanks(bytes, from, next);
    if (Ascii.isWord(bytes, from, end, "null")) {
      into.setNull(position);
      return next;
    }
    int quotes = end - from > 2 && bytes[from] == '"' && bytes[end - 1] == '"' ? 1 : 0;
    boolean good =
        levels == 0
            && from < end
            && element.parse(bytes, from + quotes, end - quotes, into, position);
    return good ? next : WRONG;
  }
}
