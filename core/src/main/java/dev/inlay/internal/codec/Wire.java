package dev.inlay.internal.codec;

import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;

/** The Avro form of a value. A nullable column is the union {@code ["null", form]}. */
public enum Wire {
  /** Avro's null, in no union: no bytes at all. */
  NOTHING,
  BOOLEAN,
  /** Avro's int or long, which are written alike. */
  ZIGZAG,
  FLOAT,
  DOUBLE,
  /** A decimal of up to 18 digits: Avro's bytes, holding two's complement. */
  SHORT_DECIMAL,
  /** An unsigned 64-bit integer, as Avro's decimal(20,0). */
  UNSIGNED_DECIMAL,
  /** Avro's string or bytes; longer decimals too. */
  BYTES,
  /** Avro's fixed(16). */
  UUID,
  /** Avro's array, in one block. A map is an array of records, so that its keys keep their type. */
  ARRAY,
  RECORD;

  public static final int UUID_BYTES = 16;

  /** The byte before a value that is present in a nullable column: branch 1, zigzagged. */
  public static final int PRESENT = 2;

  public static Wire of(Type type) {
    return switch (type.kind()) {
      case NULL -> NOTHING;
      case BOOLEAN -> BOOLEAN;
      case ULONG -> UNSIGNED_DECIMAL;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DECIMAL -> type.storage() == Storage.LONG ? SHORT_DECIMAL : BYTES;
      case STRING, ENUM, JSON, BYTES -> BYTES;
      case UUID -> UUID;
      case LIST, MAP -> ARRAY;
      case STRUCT -> RECORD;
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT -> ZIGZAG;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION -> ZIGZAG;
    };
  }
}
