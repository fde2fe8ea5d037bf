package dev.inlay.internal.codec;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;

/**
 * Writes chosen columns of a row as bytes whose unsigned order is the index order: null first, NaN
 * last, -0.0 equal to 0.0, text by code point. No key is a prefix of another key of the same
 * columns, and the key of fewer columns is a prefix of the key of more. Thread-safe.
 */
public final class KeyEncoder {
  private enum Form {
    SIGNED_32,
    SIGNED_64,
    UNSIGNED_64,
    FLOATING,
    LONG_DECIMAL,
    BYTES
  }

  /** A floating-point value's part of a key. */
  public static final int FLOATING_BYTES = 1 + Long.BYTES;

  private static final long NAN = Double.doubleToLongBits(Double.NaN) ^ Long.MIN_VALUE;

  private final int[] positions;
  private final Form[] forms;

  /** Refuses a column that is missing, named twice, or nested. */
  public KeyEncoder(Schema schema, List<String> columns) {
    positions = schema.positions(columns);
    forms = schema.select(columns).columns().stream().map(KeyEncoder::form).toArray(Form[]::new);
  }

  /** Refuses columns that cannot be part of a key. */
  public static void requireOrdered(Schema columns) {
    columns.columns().forEach(KeyEncoder::form);
  }

  private static Form form(Column column) {
    Type type = column.type();
    return switch (type.kind()) {
      case NULL, BOOLEAN, BYTE, SHORT, INT, UBYTE, USHORT, DATE -> Form.SIGNED_32;
      case LONG, UINT, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION -> Form.SIGNED_64;
      case ULONG -> Form.UNSIGNED_64;
      case FLOAT, DOUBLE -> Form.FLOATING;
      case DECIMAL -> type.storage() == Storage.LONG ? Form.SIGNED_64 : Form.LONG_DECIMAL;
      case STRING, ENUM, JSON, BYTES, UUID -> Form.BYTES;
      case LIST, STRUCT, MAP ->
          throw new UsageException(
              "\"%s\" is of type %s, which has no order to sort by."
                  .formatted(column.name(), type));
    };
  }

  /** Appends the row's key. */
  public void encode(Tuple row, ByteSink out) {
    for (int i = 0; i < positions.length; i++) {
      encodeColumn(i, row, out);
    }
  }

  /** Appends the key's part for its {@code i}th column. Inverting its bits reverses its order. */
  public void encodeColumn(int i, Tuple row, ByteSink out) {
    int at = positions[i];
    if (row.isNull(at)) {
      encodeNull(out);
    } else if (forms[i] == Form.BYTES || forms[i] == Form.LONG_DECIMAL) {
      encodeBytes(i, row.bytesArray(at), row.bytesOffset(at), row.bytesLength(at), out);
    } else if (forms[i] == Form.FLOATING) {
      encodeNumber(i, Double.doubleToRawLongBits(row.getDouble(at)), out);
    } else {
      encodeNumber(i, row.getLong(at), out);
    }
  }

  public static void encodeNull(ByteSink out) {
    out.put(0);
  }

  /** As {@link #encodeColumn}, for a long or a double's bits. */
  public void encodeNumber(int i, long stored, ByteSink out) {
    Form form = forms[i];
    long ordered = form == Form.UNSIGNED_64 ? stored : stored ^ Long.MIN_VALUE;
    int length = Long.BYTES;
    if (form == Form.SIGNED_32) {
      ordered = stored << Integer.SIZE ^ Long.MIN_VALUE;
      length = Integer.BYTES;
    } else if (form == Form.FLOATING) {
      // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives one positive NaN for all.
      long bits = Double.doubleToLongBits(Double.longBitsToDouble(stored) + 0.0);
      ordered = bits ^ (bits >> 63 | Long.MIN_VALUE);
    }
    byte[] bytes = out.reserve(1 + Long.BYTES);
    int at = out.size();
    bytes[at] = 1;
    Bytes.putLongLe(bytes, at + 1, Long.reverseBytes(ordered));
    out.setSize(at + 1 + length);
  }

  /** As {@link #encodeColumn}, for a value that is stored as bytes. */
  public void encodeBytes(int i, byte[] bytes, int offset, int length, ByteSink out) {
    out.put(1);
    if (forms[i] == Form.LONG_DECIMAL) {
      longDecimal(bytes, offset, length, out);
    } else {
      terminated(bytes, offset, length, out);
    }
  }

  /** How far into the key at {@code start} its first NaN is; -1 if it has none. */
  public int firstNan(byte[] bytes, int start) {
    int at = start;
    for (Form form : forms) {
      if (bytes[at++] == 0) {
        continue;
      }
      if (form == Form.FLOATING && Bytes.longBe(bytes, at) == NAN) {
        return at - 1 - start;
      }
      at += valueLength(form, bytes, at);
    }
    return -1;
  }

  private static int valueLength(Form form, byte[] bytes, int at) {
    return switch (form) {
      case SIGNED_32 -> Integer.BYTES;
      case SIGNED_64, UNSIGNED_64, FLOATING -> Long.BYTES;
      case LONG_DECIMAL -> 1 + (bytes[at] < 0 ? bytes[at] & 0x7F : 0x7F - bytes[at]);
      case BYTES -> {
        int end = at;
        while (bytes[end] != 0) {
          end++;
        }
        yield end + 1 - at;
      }
    };
  }

  /** Sign and length in one byte, then the number without the bytes that only repeat its sign. */
  private static void longDecimal(byte[] bytes, int offset, int length, ByteSink out) {
    int sign = length > 0 && bytes[offset] < 0 ? -1 : 0;
    int padding = 0;
    while (padding < length && bytes[offset + padding] == sign) {
      padding++;
    }
    int digits = length - padding;
    out.put(sign < 0 ? 0x7F - digits : 0x80 + digits);
    out.put(bytes, offset + padding, digits);
  }

  /** Ends with a zero byte; the bytes 0 and 1 inside become 1 1 and 1 2. */
  private static void terminated(byte[] bytes, int offset, int length, ByteSink out) {
    int plainFrom = offset;
    int end = offset + length;
    for (int at = offset; at < end; at++) {
      if ((bytes[at] & 0xFE) == 0) {
        out.put(bytes, plainFrom, at - plainFrom);
        out.put(1);
        out.put(bytes[at] + 1);
        plainFrom = at + 1;
      }
    }
    out.put(bytes, plainFrom, end - plainFrom);
    out.put(0);
  }
}
