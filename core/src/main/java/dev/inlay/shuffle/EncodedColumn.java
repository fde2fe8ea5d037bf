package dev.inlay.shuffle;

import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Wire;
import dev.inlay.internal.value.ValueOrder;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import java.util.Arrays;
import java.util.UUID;

/** Skips and compares one column's values where they lie, as Avro binary. */
final class EncodedColumn {
  private final Wire wire;
  private final boolean inUnion;
  private final boolean decimal;
  private final EncodedColumn[] children;

  private EncodedColumn(Column column) {
    wire = Wire.of(column.type());
    inUnion = column.nullable() && wire != Wire.NOTHING;
    decimal = column.type().kind() == Kind.DECIMAL;
    children =
        switch (wire) {
          case ARRAY -> of(Schema.of(column.type().element()));
          case RECORD -> of(column.type().fields());
          default -> new EncodedColumn[0];
        };
  }

  static EncodedColumn[] of(Schema schema) {
    return schema.columns().stream().map(EncodedColumn::new).toArray(EncodedColumn[]::new);
  }

  void skip(ByteSource in) {
    if (inUnion && in.nextByte() == 0) {
      return;
    }
    switch (wire) {
      case NOTHING -> {}
      case BOOLEAN, ZIGZAG -> in.nextVarint();
      case FLOAT -> in.skip(Float.BYTES);
      case DOUBLE -> in.skip(Double.BYTES);
      case SHORT_DECIMAL, UNSIGNED_DECIMAL, BYTES, UUID -> in.skip(length(in));
      case RECORD -> {
        for (EncodedColumn field : children) {
          field.skip(in);
        }
      }
      case ARRAY -> {
        for (long count = in.nextZigzag(); count != 0; count = in.nextZigzag()) {
          for (long i = 0; i < count; i++) {
            children[0].skip(in);
          }
        }
      }
    }
  }

  /** Index order. On a tie, both sources have moved past their value. */
  int compare(ByteSource a, ByteSource b) {
    if (inUnion) {
      int branch = a.nextByte();
      int order = branch - b.nextByte();
      if (order != 0 || branch == 0) {
        return order;
      }
    }

    return switch (wire) {
      case NOTHING -> 0;
      case BOOLEAN -> a.nextByte() - b.nextByte();
      case ZIGZAG -> Long.compare(a.nextZigzag(), b.nextZigzag());
      case FLOAT ->
          ValueOrder.doubles(
              Float.intBitsToFloat(a.nextIntLe()), Float.intBitsToFloat(b.nextIntLe()));
      case DOUBLE ->
          ValueOrder.doubles(
              Double.longBitsToDouble(a.nextLongLe()), Double.longBitsToDouble(b.nextLongLe()));
      case SHORT_DECIMAL -> Long.compare(unscaled(a), unscaled(b));
      case UNSIGNED_DECIMAL -> Long.compareUnsigned(unscaled(a), unscaled(b));
      case BYTES, UUID -> compareBytes(a, b);
      case ARRAY, RECORD -> throw new IllegalStateException("A nested column has no order.");
    };
  }

  private int length(ByteSource in) {
    return wire == Wire.UUID ? Wire.UUID_BYTES : (int) in.nextZigzag();
  }

  private long unscaled(ByteSource in) {
    int length = length(in);
    return Bytes.twosComplement(in.array(), in.skip(length), length);
  }

  private int compareBytes(ByteSource a, ByteSource b) {
    int lengthA = length(a);
    int lengthB = length(b);
    int startA = a.skip(lengthA);
    int startB = b.skip(lengthB);
    return decimal
        ? ValueOrder.twosComplement(a.array(), startA, lengthA, b.array(), startB, lengthB)
        : Arrays.compareUnsigned(a.array(), startA, a.position(), b.array(), startB, b.position());
  }
}
