package dev.inlay.internal.codec;

import dev.inlay.error.DataException;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;

/** Writes tuples as Avro binary: see {@link Wire}. Thread-safe. */
public final class RowEncoder {
  /** The longest text whose length Avro writes in one byte. */
  private static final int SHORT_BYTES = 63;

  /** A union's tag, a length and short text; no number is longer. */
  private static final int LONGEST_PLAIN = 2 + SHORT_BYTES;

  private final WireField[] fields;

  public RowEncoder(Schema schema) {
    fields = WireField.of(schema);
  }

  /** Appends a row that has this encoder's types. */
  public void encode(Tuple row, ByteSink out) throws DataException {
    record(fields, row, out);
  }

  private static void record(WireField[] fields, Tuple row, ByteSink out) throws DataException {
    // The position stays in a local, and room for all the numbers is made at once.
    int room = fields.length * LONGEST_PLAIN;
    byte[] bytes = out.reserve(room);
    int at = out.size();
    for (int i = 0; i < fields.length; i++) {
      WireField field = fields[i];
      Wire wire = row.isNull(i) ? Wire.NOTHING : field.wire;
      bytes[at] = Wire.PRESENT;
      int start = field.inUnion ? at + 1 : at;
      if (wire == Wire.ZIGZAG) {
        at = Varints.write(bytes, start, Varints.zigzag(row.getLong(i)));
      } else if (wire == Wire.DOUBLE) {
        Bytes.putLongLe(bytes, start, Double.doubleToRawLongBits(row.getDouble(i)));
        at = start + Double.BYTES;
      } else if (wire == Wire.FLOAT) {
        Bytes.putIntLe(bytes, start, Float.floatToRawIntBits(row.getFloat(i)));
        at = start + Float.BYTES;
      } else if (wire == Wire.BYTES && row.bytesLength(i) <= SHORT_BYTES) {
        at = shortBytes(row.bytesArray(i), row.bytesOffset(i), row.bytesLength(i), bytes, start);
      } else {
        out.setSize(at);
        value(field, row, i, out);
        bytes = out.reserve(room);
        at = out.size();
      }
    }
    out.setSize(at);
  }

  private static int shortBytes(byte[] from, int offset, int length, byte[] to, int at) {
    to[at] = (byte) Varints.zigzag(length);
    if (length <= 2 * Long.BYTES && offset <= from.length - 2 * Long.BYTES) {
      Bytes.putLongLe(to, at + 1, Bytes.longLe(from, offset));
      Bytes.putLongLe(to, at + 1 + Long.BYTES, Bytes.longLe(from, offset + Long.BYTES));
    } else {
      System.arraycopy(from, offset, to, at + 1, length);
    }
    return at + 1 + length;
  }

  /** Appends one value. */
  public static void value(WireField field, Values from, int at, ByteSink out)
      throws DataException {
    if (from.isNull(at)) {
      nothing(field, out);
      return;
    }
    if (field.inUnion) {
      out.put(Wire.PRESENT);
    }
    present(field, from, at, out);
  }

  private static void nothing(WireField field, ByteSink out) throws DataException {
    if (field.inUnion) {
      out.put(0);
    } else if (field.wire != Wire.NOTHING) {
      throw notNull(field.name);
    }
  }

  public static DataException notNull(String column) {
    return new DataException("\"" + column + "\" is declared not null, but a row has none.");
  }

  private static void present(WireField field, Values from, int at, ByteSink out)
      throws DataException {
    switch (field.wire) {
      case ZIGZAG -> out.putZigzag(from.getLong(at));
      case DOUBLE -> out.putLongLe(Double.doubleToRawLongBits(from.getDouble(at)));
      case FLOAT -> out.putIntLe(Float.floatToRawIntBits(from.getFloat(at)));
      case BYTES -> {
        Footprint.claimRow(Claims.Use.ROWS, from.bytesLength(at), 2);
        out.putZigzag(from.bytesLength(at));
        out.put(from.bytesArray(at), from.bytesOffset(at), from.bytesLength(at));
      }
      case BOOLEAN -> out.put(from.getBoolean(at) ? 1 : 0);
      case SHORT_DECIMAL -> twosComplement(from.getLong(at), out);
      case UNSIGNED_DECIMAL -> unsigned(from.getLong(at), out);
      case UUID -> out.put(from.bytesArray(at), from.bytesOffset(at), Wire.UUID_BYTES);
      case RECORD -> record(field.children, from.getStruct(at), out);
      case ARRAY -> {
        ValueList list = from.getList(at);
        if (list.size() > 0) {
          out.putZigzag(list.size());
          for (int i = 0; i < list.size(); i++) {
            value(field.children[0], list, i, out);
          }
        }
        out.put(0);
      }
      case NOTHING -> throw new IllegalStateException("\"" + field.name + "\" has another type.");
    }
  }

  private static void twosComplement(long value, ByteSink out) {
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
    out.putZigzag(length);
    out.putBigEndian(value, length);
  }

  private static void unsigned(long bits, ByteSink out) {
    if (bits >= 0) {
      twosComplement(bits, out);
    } else {
      out.putZigzag(Long.BYTES + 1);
      out.put(0);
      out.putBigEndian(bits, Long.BYTES);
    }
  }
}
