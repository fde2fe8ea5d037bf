package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** Reads the values of one place in an Avro schema. */
interface Decoder {
  void decode(Block in, Values to, int position) throws DataException;

  /** Moves past a value without judging it. */
  void skip(Block in) throws DataException;

  /** The decoder for values that were written as {@code avro} and are held as {@code type}. */
  static Decoder of(org.apache.avro.Schema avro, Type type) {
    return switch (avro.getType()) {
      case NULL -> FixedDecoder.NULL;
      case BOOLEAN -> FixedDecoder.BOOLEAN;
      case FLOAT -> FixedDecoder.FLOAT;
      case DOUBLE -> FixedDecoder.DOUBLE;
      case INT, LONG -> IntegerDecoder.of(type);
      case ENUM -> new EnumDecoder(avro.getEnumSymbols());
      case STRING, BYTES, FIXED -> new BytesDecoder(avro, type);
      case ARRAY -> new ListDecoder(of(avro.getElementType(), type.element().type()));
      case MAP -> new ListDecoder(RecordDecoder.ofMapEntry(avro, type.element().type()));
      case RECORD -> avro.getFields().isEmpty() ? FixedDecoder.NULL : RecordDecoder.of(avro, type);
      case UNION -> new UnionDecoder(avro, type);
    };
  }
}
