package dev.inlay.shuffle;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes each tuple after its {@link Envelope}. */
final class TupleSerializer implements Serializer<Tuple> {
  private record Encoding(Schema schema, int id, RowEncoder encoder) {}

  private final Map<Integer, Schema> registered;
  private final ByteSink envelope = new ByteSink();
  private final ByteSink body = new ByteSink();
  private OutputStream out = OutputStream.nullOutputStream();
  private @Nullable Encoding latest;

  TupleSerializer(Map<Integer, Schema> registered) {
    this.registered = registered;
  }

  @Override
  public void open(OutputStream out) {
    this.out = out;
  }

  @Override
  public void serialize(Tuple row) throws IOException {
    if (latest == null || !latest.schema.equals(row.schema())) {
      latest = encoding(row.schema());
    }
    body.clear();
    latest.encoder.encode(row, body);
    envelope.clear();
    envelope.putIntLe(latest.id);
    envelope.putZigzag(body.size());
    out.write(envelope.array(), 0, envelope.size());
    out.write(body.array(), 0, body.size());
  }

  private Encoding encoding(Schema schema) throws DataException {
    int id = Envelope.id(schema);
    if (!schema.equals(registered.get(id))) {
      throw new DataException(
          "A tuple has the schema (%s), but the job knows only (%s). Give it to TupleShuffle or"
                  .formatted(
                      schema,
                      registered.values().stream()
                          .map(Schema::toString)
                          .collect(Collectors.joining(") and (")))
              + " TupleSerialization.register.");
    }
    return new Encoding(schema, id, new RowEncoder(schema));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
