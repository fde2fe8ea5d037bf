package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** Avro's record, or an entry of its map. */
final class RecordDecoder implements Decoder {
  private final Decoder[] fields;

  private RecordDecoder(Decoder... fields) {
    this.fields = fields;
  }

  static RecordDecoder of(org.apache.avro.Schema record, Type struct) {
    return new RecordDecoder(fieldDecoders(record, struct.fields()));
  }

  static RecordDecoder ofMapEntry(org.apache.avro.Schema map, Type entry) {
    return new RecordDecoder(
        Decoder.of(org.apache.avro.Schema.create(org.apache.avro.Schema.Type.STRING), Type.STRING),
        Decoder.of(map.getValueType(), entry.fields().column(1).type()));
  }

  /** Fields match columns by position, because Avro's rules may have changed their names. */
  static Decoder[] fieldDecoders(org.apache.avro.Schema record, Schema columns) {
    return record.getFields().stream()
        .map(field -> Decoder.of(field.schema(), columns.column(field.pos()).type()))
        .toArray(Decoder[]::new);
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    if (!in.allows(fields.length, 1)) {
      skip(in);
      return;
    }
    Tuple struct = to.startStruct(position);
    for (int i = 0; i < fields.length; i++) {
      fields[i].decode(in, struct, i);
    }
  }

  @Override
  public void skip(Block in) throws DataException {
    for (Decoder field : fields) {
      field.skip(in);
    }
  }
}
