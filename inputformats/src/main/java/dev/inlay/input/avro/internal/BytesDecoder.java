package dev.inlay.input.avro.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Wire;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import org.apache.avro.LogicalTypes;

/** Avro's string, bytes and fixed, and the logical types on them. */
final class BytesDecoder implements Decoder {
  private static final int UUID_CHARACTERS = 36;

  /** Printing takes more than linear time, so a decimal that becomes text has a limit. */
  private static final int LONGEST_DECIMAL_BYTES = 4096;

  private enum Form {
    RAW,
    TEXT,
    UUID_TEXT,
    DURATION,
    SHORT_DECIMAL,
    LONG_DECIMAL,
    UNSIGNED,
    DECIMAL_AS_TEXT,
    BIG_DECIMAL
  }

  private final Form form;
  private final int fixedSize;
  private final int scale;
  private final BigInteger decimalLimit;
  private final long shortDecimalLimit;
  private final byte[] uuid = new byte[Wire.UUID_BYTES];

  BytesDecoder(org.apache.avro.Schema avro, Type type) {
    boolean string = avro.getType() == org.apache.avro.Schema.Type.STRING;
    fixedSize = avro.getType() == org.apache.avro.Schema.Type.FIXED ? avro.getFixedSize() : -1;
    scale = avro.getLogicalType() instanceof LogicalTypes.Decimal known ? known.getScale() : -1;
    decimalLimit = BigInteger.TEN.pow(type.precision());
    shortDecimalLimit = decimalLimit.longValue();
    form =
        switch (type.kind()) {
          case BYTES -> Form.RAW;
          case UUID -> string ? Form.UUID_TEXT : Form.RAW;
          case STRUCT -> Form.DURATION;
          case ULONG -> Form.UNSIGNED;
          case DECIMAL -> type.storage() == Storage.LONG ? Form.SHORT_DECIMAL : Form.LONG_DECIMAL;
          case STRING, ENUM, JSON ->
              string ? Form.TEXT : scale < 0 ? Form.BIG_DECIMAL : Form.DECIMAL_AS_TEXT;
          case NULL, BOOLEAN, BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, FLOAT, DOUBLE ->
              throw notBytes(type);
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION, LIST, MAP -> throw notBytes(type);
        };
  }

  @Override
  public void skip(Block in) throws DataException {
    in.take(fixedSize < 0 ? in.nextLong() : fixedSize);
  }

  private static IllegalArgumentException notBytes(Type type) {
    return new IllegalArgumentException("Avro does not hold " + type + " as bytes");
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    long size = fixedSize < 0 ? in.nextLong() : fixedSize;
    int at = in.take(size);
    if (in.allows(size, 1) && !convert(in.bytes(), at, (int) size, to, position)) {
      in.reject(shown(in.bytes(), at, (int) size) + " is no valid " + expected(to, position) + ".");
    }
  }

  private String expected(Values to, int position) {
    return switch (form) {
      case TEXT -> "UTF-8";
      case DECIMAL_AS_TEXT, BIG_DECIMAL -> "decimal of at most " + LONGEST_DECIMAL_BYTES + " bytes";
      default -> to.column(position).type().toString();
    };
  }

  private String shown(byte[] bytes, int at, int size) {
    int length = Math.min(size, 2 * UUID_CHARACTERS);
    return form == Form.TEXT || form == Form.UUID_TEXT
        ? '"' + new String(bytes, at, length, UTF_8) + '"'
        : "0x" + HexFormat.of().formatHex(bytes, at, at + length);
  }

  private boolean convert(byte[] bytes, int at, int size, Values to, int position) {
    return switch (form) {
      case RAW, TEXT -> {
        to.borrowBytes(position, bytes, at, size);
        yield form == Form.RAW || Utf8Check.isValid(bytes, at, size);
      }
      case UUID_TEXT -> size == UUID_CHARACTERS && uuid(bytes, at, to, position);
      case DURATION -> {
        Tuple parts = to.startStruct(position);
        for (int i = 0; i < parts.size(); i++) {
          parts.setLong(i, Integer.toUnsignedLong(Bytes.intLe(bytes, at + i * Integer.BYTES)));
        }
        yield true;
      }
      case SHORT_DECIMAL, UNSIGNED -> shortNumber(bytes, at, size, to, position);
      case LONG_DECIMAL -> size > 0 && longDecimal(bytes, at, size, to, position);
      case DECIMAL_AS_TEXT -> decimalText(bytes, at, size, scale, to, position);
      case BIG_DECIMAL -> bigDecimal(bytes, at, size, to, position);
    };
  }

  private boolean uuid(byte[] bytes, int at, Values to, int position) {
    int next = at;
    for (int i = 0; i < uuid.length; i++) {
      boolean afterDash = i == 4 || i == 6 || i == 8 || i == 10;
      if (afterDash && bytes[next++] != '-') {
        return false;
      }
      int value = Character.digit(bytes[next], 16) << 4 | Character.digit(bytes[next + 1], 16);
      if (value < 0) {
        return false;
      }
      uuid[i] = (byte) value;
      next += 2;
    }
    to.setBytes(position, uuid, 0, uuid.length);
    return true;
  }

  /** The leading bytes that only repeat the sign. */
  private static int padding(byte[] bytes, int at, int size) {
    int count = 0;
    while (count + 1 < size && bytes[at + count] == bytes[at + count + 1] >> 7) {
      count++;
    }
    return count;
  }

  private boolean shortNumber(byte[] bytes, int at, int size, Values to, int position) {
    int padding = padding(bytes, at, size);
    int length = size - padding;
    long value = Bytes.twosComplement(bytes, at + padding, length);
    to.setLong(position, value);
    if (form == Form.UNSIGNED) {
      return length <= Long.BYTES
          ? value >= 0
          : length == Long.BYTES + 1 && bytes[at + padding] == 0;
    }
    return length <= Long.BYTES && value > -shortDecimalLimit && value < shortDecimalLimit;
  }

  /** Without the padding, equal numbers have equal bytes. */
  private boolean longDecimal(byte[] bytes, int at, int size, Values to, int position) {
    int padding = padding(bytes, at, size);
    int length = size - padding;
    to.borrowBytes(position, bytes, at + padding, length);
    return length <= decimalLimit.bitLength() / Byte.SIZE
        || new BigInteger(bytes, at + padding, length).abs().compareTo(decimalLimit) < 0;
  }

  private static boolean decimalText(
      byte[] bytes, int at, int size, int scale, Values to, int position) {
    if (size == 0 || size > LONGEST_DECIMAL_BYTES) {
      return false;
    }
    to.setString(position, new BigDecimal(new BigInteger(bytes, at, size), scale).toString());
    return true;
  }

  /** The bytes hold Avro bytes with the digits, and then an Avro int with the scale. */
  private static boolean bigDecimal(byte[] bytes, int at, int size, Values to, int position) {
    ByteSink content = new ByteSink(size);
    content.put(bytes, at, size);
    Block inner = new Block();
    inner.reset(content);
    try {
      long length = inner.nextLong();
      int start = inner.take(length);
      int ownScale = Math.toIntExact(inner.nextLong());
      return decimalText(inner.bytes(), start, (int) length, ownScale, to, position);
    } catch (DataException | ArithmeticException e) {
      return false;
    }
  }
}
