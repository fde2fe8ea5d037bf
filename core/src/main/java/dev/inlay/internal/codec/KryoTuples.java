package dev.inlay.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.inlay.error.DataException;
import dev.inlay.tuple.Tuple;

/** What Kryo uses for a {@link Tuple}. Nothing but Kryo loads this class. */
public final class KryoTuples extends Serializer<Tuple> {
  @Override
  public void write(Kryo kryo, Output out, Tuple row) {
    PortableCodec codec = PortableCodec.of(row.schema());
    // As an object, which Kryo writes once for all the rows in an array or a collection.
    kryo.writeObject(out, codec.text());
    try {
      byte[] bytes = codec.encode(row);
      out.writeVarInt(bytes.length, /* optimizePositive= */ true);
      out.writeBytes(bytes);
    } catch (DataException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public Tuple read(Kryo kryo, Input in, Class<Tuple> type) {
    PortableCodec codec = PortableCodec.of(kryo.readObject(in, String.class));
    return codec.decode(in.readBytes(in.readVarInt(/* optimizePositive= */ true)));
  }

  @Override
  public Tuple copy(Kryo kryo, Tuple original) {
    return original.copy();
  }
}
