package dev.inlay.output.fits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.internal.text.FitsCards;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.internal.value.LongRange;
import dev.inlay.internal.value.ValueText;
import dev.inlay.output.internal.AstropyYaml;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** How the single values of a column are stored. It sees all of them before it writes any. */
final class Element {
  /** The letters of FITS's integers, by their bytes. */
  private static final String INTEGERS = " BI J   K";

  private final Type type;
  private boolean hasNull;
  private int longestText = 1;

  /** Which of the 64 least stored integers occur. TNULL is one that does not. */
  private long leastTaken;

  private boolean hasHighBit;
  private boolean isInHeap;

  Element(Type type) {
    this.type = type;
  }

  boolean isText() {
    return !(type.kind() == Kind.BOOLEAN || isInteger() || isReal() || ColumnNotes.isComplex(type));
  }

  private boolean isInteger() {
    return type.kind().isInteger();
  }

  private boolean isReal() {
    return type.storage() == Storage.DOUBLE
        || (type.kind() == Kind.DECIMAL && AstropyYaml.fitsDouble(type));
  }

  private boolean isUnsigned() {
    return type.kind() == Kind.USHORT || type.kind() == Kind.UINT || type.kind() == Kind.ULONG;
  }

  /**
   * Readers disagree on TNULL beside TZERO, so with nulls an unsigned column takes a signed type
   * where one holds it.
   */
  private boolean isShifted() {
    return isUnsigned() && (!(hasNull || isInHeap) || hasHighBit);
  }

  /** astropy does not apply TZERO there. */
  void moveToHeap() {
    isInHeap = true;
  }

  void observeNull() {
    hasNull = true;
  }

  void observe(Values from, int at) {
    if (from.isNull(at)) {
      hasNull = true;
    } else if (isText()) {
      longestText = Math.max(longestText, text(from, at).length);
    } else if (isInteger()) {
      long value = from.getLong(at);
      hasHighBit |= type.kind() == Kind.ULONG && value < 0;
      long rank =
          value - (isUnsigned() || type.kind() == Kind.UBYTE ? 0 : LongRange.of(type).least());
      leastTaken |= rank >= 0 && rank < Long.SIZE ? 1L << rank : 0;
    }
  }

  /** The bytes of one value. */
  int width() {
    if (isText()) {
      return longestText;
    }
    if (isInteger()) {
      // A byte is widened because astropy reads a signed one as a double.
      int own =
          type.kind() == Kind.UBYTE
              ? 1
              : type.kind() == Kind.LONG || type.kind() == Kind.ULONG
                  ? 8
                  : type.kind() == Kind.INT || type.kind() == Kind.UINT ? 4 : 2;
      return (isInHeap && isUnsigned())
              || (hasNull && (isUnsigned() || type.kind() == Kind.UBYTE || leastTaken == -1))
          ? Math.min(8, 2 * own)
          : own;
    }
    return type.kind() == Kind.BOOLEAN
        ? 1
        : (type.kind() == Kind.STRUCT ? 2 : 1) * (isSingle() ? Float.BYTES : Double.BYTES);
  }

  private boolean isSingle() {
    return type.kind() == Kind.STRUCT
        ? type.fields().columns().stream().allMatch(part -> part.type().kind() == Kind.FLOAT)
        : type.kind() == Kind.FLOAT;
  }

  char letter() {
    if (isText() || isInteger()) {
      return isText() ? 'A' : INTEGERS.charAt(width());
    }
    return type.kind() == Kind.BOOLEAN
        ? 'L'
        : (type.kind() == Kind.STRUCT ? "MC" : "DE").charAt(isSingle() ? 1 : 0);
  }

  private long leastStored() {
    return -1L << (width() * Byte.SIZE - 1);
  }

  private long nullInteger() {
    boolean reachesLeast = isShifted() || LongRange.of(type).least() == leastStored();
    return leastStored()
        + (reachesLeast && !(isUnsigned() && !isShifted())
            ? Long.numberOfTrailingZeros(~leastTaken)
            : 0);
  }

  void describe(FitsCards header, int number, String column) throws DataException {
    if (isShifted()) {
      header.plain("TZERO" + number, Long.toUnsignedString(-leastStored()));
    }
    if (hasNull && isInteger()) {
      if (nullInteger() == leastStored() + Long.SIZE) {
        throw new DataException(
            "Column \""
                + column
                + "\" has nulls and the 64 least values of its type, so none is left for TNULL.");
      }
      header.plain("TNULL" + number, nullInteger());
    }
  }

  void writeNull(DataOutput out) throws IOException {
    if (isInteger()) {
      writeInteger(nullInteger(), out);
    } else if (isText() || type.kind() == Kind.BOOLEAN) {
      out.write(new byte[width()]);
    } else {
      for (int part = type.kind() == Kind.STRUCT ? 2 : 1; part > 0; part--) {
        writeReal(Double.NaN, out);
      }
    }
  }

  void write(Values from, int at, DataOutput out) throws IOException {
    if (from.isNull(at)) {
      writeNull(out);
    } else if (isInteger()) {
      writeInteger(from.getLong(at) + (isShifted() ? leastStored() : 0), out);
    } else if (isReal()) {
      writeReal(
          type.kind() == Kind.DECIMAL
              ? ((Number) requireNonNull(from.get(at))).doubleValue()
              : from.getDouble(at),
          out);
    } else if (type.kind() == Kind.BOOLEAN) {
      out.write(from.getBoolean(at) ? 'T' : 'F');
    } else if (isText()) {
      out.write(Arrays.copyOf(text(from, at), longestText));
    } else {
      Tuple parts = from.getStruct(at);
      for (int part = 0; part < parts.size(); part++) {
        writeReal(parts.isNull(part) ? Double.NaN : parts.getDouble(part), out);
      }
    }
  }

  private void writeInteger(long value, DataOutput out) throws IOException {
    switch (width()) {
      case 1 -> out.write((int) value);
      case 2 -> out.writeShort((int) value);
      case 4 -> out.writeInt((int) value);
      default -> out.writeLong(value);
    }
  }

  private void writeReal(double value, DataOutput out) throws IOException {
    if (isSingle()) {
      out.writeFloat((float) value);
    } else {
      out.writeDouble(value);
    }
  }

  private static byte[] text(Values from, int at) {
    return ValueText.of(from, at).getBytes(UTF_8);
  }
}
