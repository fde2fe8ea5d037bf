package dev.inlay.internal.codec;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;

/** Writes tuples as Avro binary: see {@link Wire}. Thread-safe. */
public final class RowEncoder {
  private final WireField[] fields;

  public RowEncoder(Schema schema) {
    fields = WireField.of(schema);
  }

  /** Appends a row that has this encoder's types. */
  public void encode(Tuple row, ByteSink out) throws DataException {
    record(fields, row, out);
  }

  private static void record(WireField[] fields, Tuple row, ByteSink out) throws DataException {
    for (int i = 0; i < fields.length; i++) {
      value(fields[i], row, i, out);
    }
  }

  private static void value(WireField field, Values from, int at, ByteSink out)
      throws DataException {
    if (from.isNull(at)) {
      nothing(field, out);
      return;
    }
    if (field.inUnion) {
      out.put(Wire.PRESENT);
    }
    Wire wire = field.wire;
    if (wire == Wire.ZIGZAG) {
      out.putZigzag(from.getLong(at));
    } else if (wire == Wire.DOUBLE) {
      out.putLongLe(Double.doubleToRawLongBits(from.getDouble(at)));
    } else if (wire == Wire.BYTES) {
      int length = from.bytesLength(at);
      out.putZigzag(length);
      out.put(from.bytesArray(at), from.bytesOffset(at), length);
    } else if (wire == Wire.FLOAT) {
      out.putIntLe(Float.floatToRawIntBits(from.getFloat(at)));
    } else {
      rarerValue(field, from, at, out);
    }
  }

  private static void nothing(WireField field, ByteSink out) throws DataException {
    if (field.inUnion) {
      out.put(0);
    } else if (field.wire != Wire.NOTHING) {
      throw new DataException("\"" + field.name + "\" is declared not null, but a row has none.");
    }
  }

  private static void rarerValue(WireField field, Values from, int at, ByteSink out)
      throws DataException {
    switch (field.wire) {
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
      default -> throw new IllegalStateException("\"" + field.name + "\" has another type.");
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
