package dev.inlay.input.ecsv.internal;

import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;

/** Chooses how the text of a column's cells becomes values. */
final class CellParsers {
  private static final double GREATEST_HALF = 65_504;
  private static final int LEAST_HALF_EXPONENT = -14;
  private static final int HALF_FRACTION_BITS = 10;

  private CellParsers() {}

  static TextColumn column(int field, Column column, Datatype datatype) {
    Type type = datatype.type();
    ValueParser parser;
    if (datatype.dimensions() == 0) {
      parser = scalar(datatype);
    } else if (datatype.element().kind().isText()) {
      parser = ValueParsers.of(type, Spelling.STANDARD);
    } else {
      parser = new ArrayParser(datatype.dimensions(), scalar(datatype));
    }
    return new TextColumn(
        field,
        column,
        missingAsNull(parser, type.kind() == Kind.STRING),
        TextColumn.Shortcut.of(type, Spelling.STANDARD),
        text ->
            "Correct the header's datatype, or set such rows aside with InputBuilder.onError().");
  }

  /** Unlike CSV, ECSV marks a missing value with {@code ""}, even in text. */
  private static ValueParser missingAsNull(ValueParser parser, boolean text) {
    return (bytes, from, to, into, position) -> {
      if (from == to || (!text && Ascii.isWord(bytes, from, to, "null"))) {
        into.setNull(position);
        return true;
      }
      return parser.parse(bytes, from, to, into, position);
    };
  }

  private static ValueParser scalar(Datatype datatype) {
    Type type = datatype.element();
    if (type.kind() == Kind.STRUCT) {
      return complex(ValueParsers.of(type.fields().column(0).type(), Spelling.STANDARD));
    }
    ValueParser standard = ValueParsers.of(type, Spelling.STANDARD);
    if (type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP) {
      return notATimeAsNull(standard);
    }
    return datatype.scalar().equals("float16") ? roundedToHalf(standard) : standard;
  }

  private static ValueParser notATimeAsNull(ValueParser parser) {
    return (bytes, from, to, into, position) -> {
      into.setNull(position);
      return Ascii.isWord(bytes, from, to, "nat") || parser.parse(bytes, from, to, into, position);
    };
  }

  /** The text is only the shortest that names a 16-bit value: 65500 stands for 65504. */
  private static ValueParser roundedToHalf(ValueParser parser) {
    return (bytes, from, to, into, position) -> {
      if (!parser.parse(bytes, from, to, into, position)) {
        return false;
      }
      if (into.isNull(position) || !Double.isFinite(into.getDouble(position))) {
        return true;
      }
      double value = into.getDouble(position);
      int exponent = Math.max(Math.getExponent(value), LEAST_HALF_EXPONENT) - HALF_FRACTION_BITS;
      double rounded = Math.scalb(Math.rint(Math.scalb(value, -exponent)), exponent);
      into.setDouble(position, rounded);
      return Math.abs(rounded) <= GREATEST_HALF;
    };
  }

  /** Python's spellings: {@code (1+2j)}, {@code 2j} and {@code 1}. */
  private static ValueParser complex(ValueParser part) {
    return (bytes, from, to, into, position) -> {
      int brackets = to - from > 2 && bytes[from] == '(' && bytes[to - 1] == ')' ? 1 : 0;
      int start = from + brackets;
      int end = to - brackets;
      int split = bytes[end - 1] == 'j' ? imaginaryStart(bytes, start, end) : end;
      Tuple parts = into.startStruct(position);
      parts.setDouble(0, 0);
      parts.setDouble(1, 0);
      return (split == start || part.parse(bytes, start, split, parts, 0))
          && (split == end || part.parse(bytes, split, end - 1, parts, 1))
          && !parts.isNull(0)
          && !parts.isNull(1);
    };
  }

  private static int imaginaryStart(byte[] bytes, int start, int end) {
    int at = end - 1;
    while (at > start
        && !((bytes[at] == '+' || bytes[at] == '-') && (bytes[at - 1] | 0x20) != 'e')) {
      at--;
    }
    return at;
  }
}
