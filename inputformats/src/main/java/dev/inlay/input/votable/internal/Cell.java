package dev.inlay.input.votable.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.VoField;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes values of one field's text or bytes. It serves one thread. */
final class Cell {
  /** Sets the next of an array's values, or returns false if it is wrong. */
  private interface Elements {
    boolean next(Values into, int position);
  }

  private static final Pattern BLANKS = Pattern.compile("[\\s,]+");

  private final VoField field;
  private final Primitive primitive;

  /** The axes that are lists: all but the length of a string. */
  private final List<Integer> axes;

  /** The characters in each string of an array of them; otherwise 0. */
  private final int stringLength;

  private final ValueParser parser;
  private final @Nullable Long nullInteger;

  Cell(VoField field) throws DataException {
    this.field = field;
    primitive = Primitive.of(field);
    List<Integer> lengths = field.lengths();
    // The standard's errata make an arraysize of 1 a scalar.
    axes =
        lengths.subList(
            primitive.isText() || lengths.equals(List.of(1)) ? Math.min(1, lengths.size()) : 0,
            lengths.size());
    stringLength = primitive.isText() && !axes.isEmpty() ? lengths.get(0) : 0;
    parser = ValueParsers.of(primitive.part, Spelling.STANDARD);
    nullInteger =
        primitive.part.kind().isInteger()
            ? (Long) ValueParsers.parse(decimal(field.nullValue().strip()), Type.LONG)
            : null;
  }

  Column column(String name) {
    Type type = primitive.type();
    List<Integer> shape = new ArrayList<>();
    for (int axis : axes) {
      type = Type.list(type);
      shape.add(0, axis);
    }
    return field
        .describe(Column.of(name, type))
        .withShape(shape.stream().allMatch(axis -> axis > 0) ? shape : List.of());
  }

  /** How many primitives each value has; -1 if a count precedes them. */
  long count() {
    return field.lengths().contains(-1)
        ? -1
        : field.lengths().stream()
            .mapToLong(axis -> axis)
            .reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE));
  }

  long bytes(long count) {
    return (count * primitive.bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** Reads a TD. */
  boolean parse(String text, Values into, int position) {
    if (text.isEmpty() || (!primitive.isText() && text.isBlank())) {
      into.setNull(position);
      return true;
    }
    if (primitive.isText()) {
      return strings(text, into, position);
    }
    if (axes.isEmpty() && !primitive.isComplex()) {
      return parseWord(text.strip(), into, position);
    }
    // Bits need no blanks between them.
    List<String> words =
        List.of(
            primitive == Primitive.BIT
                ? BLANKS.matcher(text).replaceAll("").split("")
                : BLANKS.split(text.strip()));
    Iterator<String> each = words.iterator();
    int parts = primitive.isComplex() ? 2 : 1;
    return words.size() % parts == 0
        && nest(
            words.size() / parts,
            complexOf((to, at) -> parseWord(each.next(), to, at)),
            into,
            position);
  }

  private boolean parseWord(String word, Values into, int position) {
    boolean isInteger = primitive.part.kind().isInteger();
    // astropy writes NaN for a masked element of any array.
    boolean isNull = word.equals("?") || (isInteger && !axes.isEmpty() && word.equals("NaN"));
    byte[] bytes = (isNull ? "" : isInteger ? decimal(word) : word).getBytes(UTF_8);
    boolean parsed = parser.parse(bytes, 0, bytes.length, into, position);
    if (parsed
        && nullInteger != null
        && !into.isNull(position)
        && into.getLong(position) == nullInteger) {
      into.setNull(position);
    }
    return parsed;
  }

  /** Hex digits are the bits of a value, so they may spell a negative one. */
  private String decimal(String word) {
    if (!word.startsWith("0x")
        || !word.substring(2).matches("\\p{XDigit}{1," + primitive.bits / 4 + "}")) {
      return word;
    }
    int unused = primitive == Primitive.UNSIGNED_BYTE ? 0 : Long.SIZE - primitive.bits;
    return String.valueOf(Long.parseUnsignedLong(word.substring(2), 16) << unused >> unused);
  }

  /**
   * Reads so many primitives. Takes whether NaN and the empty string are null, as they are in
   * BINARY.
   */
  boolean decode(byte[] bytes, int count, boolean inBand, Values into, int position) {
    if (primitive.isText()) {
      int length = (int) bytes(count);
      String text =
          new String(
              bytes,
              0,
              length,
              primitive == Primitive.UNICODE_CHAR
                  ? StandardCharsets.UTF_16BE
                  : axes.isEmpty() && Utf8Check.isValid(bytes, 0, length) ? UTF_8 : ISO_8859_1);
      boolean fits = strings(axes.isEmpty() ? unpadded(text, count() >= 0) : text, into, position);
      if (inBand && axes.isEmpty() && into.bytesLength(position) == 0) {
        into.setNull(position);
      }
      return fits;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int[] bit = {0};
    return nest(
        count,
        complexOf(
            (to, at) -> {
              if (primitive == Primitive.BIT) {
                // astropy writes a lone bit in the middle of its byte.
                to.setBoolean(
                    at,
                    (bytes[bit[0] / Byte.SIZE]
                            & (axes.isEmpty() ? 0xFF : 0x80 >> (bit[0]++ % Byte.SIZE)))
                        != 0);
                return true;
              }
              return decodeNumber(in, inBand && axes.isEmpty() && !primitive.isComplex(), to, at);
            }),
        into,
        position);
  }

  private boolean decodeNumber(ByteBuffer in, boolean nanIsNull, Values into, int position) {
    if (primitive == Primitive.BOOLEAN) {
      int found = "TtFf10? \0".indexOf(in.get());
      into.set(position, found > 5 ? null : (Object) (found < 2 || found == 4));
      return found >= 0;
    }
    if (primitive.part.storage() == Storage.DOUBLE) {
      double value = primitive.part.kind() == Kind.FLOAT ? in.getFloat() : in.getDouble();
      into.setDouble(position, value);
      if (nanIsNull && Double.isNaN(value)) {
        into.setNull(position);
      }
      return true;
    }
    long value =
        primitive == Primitive.LONG
            ? in.getLong()
            : primitive == Primitive.INT
                ? in.getInt()
                : primitive == Primitive.SHORT ? in.getShort() : in.get() & 0xFF;
    into.setLong(position, value);
    if (nullInteger != null && value == nullInteger) {
      into.setNull(position);
    }
    return true;
  }

  private Elements complexOf(Elements parts) {
    return !primitive.isComplex()
        ? parts
        : (into, position) -> {
          Tuple number = into.startStruct(position);
          return parts.next(number, 0) && parts.next(number, 1);
        };
  }

  private boolean strings(String text, Values into, int position) {
    if (axes.isEmpty()) {
      into.setString(position, text);
      return true;
    }
    int[] start = {0};
    return nest(
        (text.length() + stringLength - 1) / stringLength,
        (to, at) -> {
          to.setString(
              at,
              unpadded(
                  text.substring(start[0], Math.min(text.length(), start[0] + stringLength)),
                  true));
          start[0] += stringLength;
          return true;
        },
        into,
        position);
  }

  private static String unpadded(String text, boolean hasFixedLength) {
    String own = text.indexOf(0) < 0 ? text : text.substring(0, text.indexOf(0));
    return hasFixedLength ? own.stripTrailing() : own;
  }

  /** Puts so many values into the field's lists, if that is as many as they take. */
  private boolean nest(int count, Elements elements, Values into, int position) {
    if (axes.isEmpty()) {
      return count == 1 && elements.next(into, position);
    }
    int last = axes.size() - 1;
    long slice =
        axes.subList(0, last).stream()
            .mapToLong(axis -> axis)
            .reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE));
    return count % slice == 0
        && (axes.get(last) < 0 || axes.get(last) == count / slice)
        && fill(last, (int) (count / slice), elements, into.startList(position));
  }

  private boolean fill(int axis, int length, Elements elements, ValueList list) {
    for (int i = 0; i < length; i++) {
      if (!(axis == 0
          ? elements.next(list, list.add())
          : fill(axis - 1, axes.get(axis - 1), elements, list.startList(list.add())))) {
        return false;
      }
    }
    return true;
  }
}
