package dev.inlay.internal.codec;

import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;

/** Reads what {@link RowEncoder} wrote, which it trusts. Thread-safe. */
public final class RowDecoder {
  private final WireField[] fields;

  public RowDecoder(Schema schema) {
    fields = WireField.of(schema);
  }

  /** Fills a row, whose text then points into the source's array, and moves past it. */
  public void decode(ByteSource in, Tuple row) {
    record(fields, in, row);
  }

  private static void record(WireField[] fields, ByteSource in, Tuple row) {
    for (int i = 0; i < fields.length; i++) {
      value(fields[i], in, row, i);
    }
  }

  /** Reads one value. */
  public static void value(WireField field, ByteSource in, Values to, int at) {
    if (field.inUnion && in.nextByte() == 0) {
      to.setNull(at);
      return;
    }
    switch (field.wire) {
      case NOTHING -> to.setNull(at);
      case BOOLEAN -> to.setLong(at, in.nextByte());
      case ZIGZAG -> to.setLong(at, in.nextZigzag());
      case FLOAT -> to.setDouble(at, Float.intBitsToFloat(in.nextIntLe()));
      case DOUBLE -> to.setDouble(at, Double.longBitsToDouble(in.nextLongLe()));
      case SHORT_DECIMAL, UNSIGNED_DECIMAL -> {
        int length = (int) in.nextZigzag();
        to.setLong(at, Bytes.twosComplement(in.array(), in.skip(length), length));
      }
      case BYTES, UUID -> {
        int length = field.wire == Wire.UUID ? Wire.UUID_BYTES : (int) in.nextZigzag();
        to.borrowBytes(at, in.array(), in.skip(length), length);
      }
      case RECORD -> record(field.children, in, to.startStruct(at));
      case ARRAY -> {
        ValueList list = to.startList(at);
        for (long count = in.nextZigzag(); count != 0; count = in.nextZigzag()) {
          for (long i = 0; i < count; i++) {
            value(field.children[0], in, list, list.add());
          }
        }
      }
    }
  }
}
