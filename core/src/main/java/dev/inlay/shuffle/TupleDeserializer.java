package dev.inlay.shuffle;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.internal.codec.Varints;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.hadoop.io.serializer.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads what {@link TupleSerializer} wrote, and not a byte more. */
final class TupleDeserializer implements Deserializer<Tuple> {
  private record Decoding(int id, RowDecoder decoder, Tuple borrowing) {}

  private final Map<Integer, Schema> registered;
  private final ByteSink body = new ByteSink();
  private final ByteSource source = new ByteSource();
  private DataInputStream in = new DataInputStream(InputStream.nullInputStream());
  private @Nullable Decoding latest;

  TupleDeserializer(Map<Integer, Schema> registered) {
    this.registered = registered;
  }

  @Override
  public void open(InputStream in) {
    this.in = new DataInputStream(in);
  }

  @Override
  public Tuple deserialize(@Nullable Tuple reusable) throws IOException {
    int id = Integer.reverseBytes(in.readInt());
    if (latest == null || latest.id != id) {
      latest = decoding(id);
    }
    int size = readSize();
    in.readFully(body.reserve(size), 0, size);
    latest.decoder.decode(source.reset(body.array(), 0), latest.borrowing);

    // The caller may keep this tuple while it reads into another, so it gets bytes of its own.
    Schema schema = latest.borrowing.schema();
    Tuple row = reusable != null && reusable.schema().equals(schema) ? reusable : new Tuple(schema);
    row.copyFrom(latest.borrowing);
    return row;
  }

  private Decoding decoding(int id) throws DataException {
    Schema schema = registered.get(id);
    if (schema == null) {
      throw new DataException(
          "A tuple was written with a schema that this job does not know. Give that schema to"
              + " TupleSerialization.register.");
    }
    return new Decoding(id, new RowDecoder(schema), new Tuple(schema));
  }

  private int readSize() throws IOException {
    long zigzag = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      long next = in.readByte();
      zigzag |= (next & 0x7F) << shift;
      if (next >= 0) {
        long size = Varints.unzigzag(zigzag);
        if (size >= 0 && size <= Integer.MAX_VALUE) {
          return (int) size;
        }
        break;
      }
    }
    throw new DataException("A serialized tuple is damaged: its size is impossible.");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
