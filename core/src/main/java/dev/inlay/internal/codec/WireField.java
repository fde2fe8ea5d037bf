package dev.inlay.internal.codec;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;

/** What encoding and decoding need to know of a column, worked out once. */
public final class WireField {
  final String name;
  final Wire wire;
  final boolean inUnion;

  /** A record's fields, or an array's one element. */
  final WireField[] children;

  public WireField(Column column) {
    name = column.name();
    wire = Wire.of(column.type());
    inUnion = column.nullable() && wire != Wire.NOTHING;
    children =
        switch (wire) {
          case ARRAY -> new WireField[] {new WireField(column.type().element())};
          case RECORD -> of(column.type().fields());
          default -> new WireField[0];
        };
  }

  static WireField[] of(Schema schema) {
    return schema.columns().stream().map(WireField::new).toArray(WireField[]::new);
  }
}
