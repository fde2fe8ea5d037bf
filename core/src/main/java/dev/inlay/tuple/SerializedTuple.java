package dev.inlay.tuple;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.PortableCodec;
import java.io.InvalidObjectException;
import java.io.Serializable;

/** What Java serialization writes in a tuple's place. A stream holds the schema's text once. */
final class SerializedTuple implements Serializable {
  private static final long serialVersionUID = 1;

  private final String schema;
  private final byte[] row;

  SerializedTuple(Tuple tuple) throws InvalidObjectException {
    PortableCodec codec = PortableCodec.of(tuple.schema());
    schema = codec.text();
    try {
      row = codec.encode(tuple);
    } catch (DataException e) {
      throw new InvalidObjectException(e.getMessage());
    }
  }

  private Object readResolve() {
    return PortableCodec.of(schema).decode(row);
  }
}
