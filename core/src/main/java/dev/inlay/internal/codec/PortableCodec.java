package dev.inlay.internal.codec;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows for a stream that has no job's configuration to list their schemas, and so carries
 * each schema's {@link #text}. Thread-safe.
 */
public final class PortableCodec {
  private static final int MOST_KEPT = 256;

  /** Streams repeat a schema, some for every row, and parsing it costs more than a row does. */
  private static final Map<String, PortableCodec> BY_TEXT = new ConcurrentHashMap<>();

  /** Printing or hashing a schema costs as much, and a reader's rows all share one instance. */
  private static final Map<SameSchema, PortableCodec> BY_INSTANCE = new ConcurrentHashMap<>();

  private record SameSchema(Schema schema) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof SameSchema that && schema == that.schema;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(schema);
    }
  }

  private final String text;
  private final Schema schema;
  private final RowEncoder encoder;
  private final RowDecoder decoder;

  private PortableCodec(String text) {
    this.text = text;
    schema = text.isEmpty() ? Schema.of() : Schema.parse(text);
    encoder = new RowEncoder(schema);
    decoder = new RowDecoder(schema);
  }

  public static PortableCodec of(Schema schema) {
    return kept(BY_INSTANCE, new SameSchema(schema), key -> of(key.schema().toString()));
  }

  public static PortableCodec of(String text) {
    return kept(BY_TEXT, text, PortableCodec::new);
  }

  private static <K> PortableCodec kept(
      Map<K, PortableCodec> cache, K key, Function<K, PortableCodec> make) {
    if (cache.size() > MOST_KEPT) {
      cache.clear();
    }
    return cache.computeIfAbsent(key, make);
  }

  /** Always the same instance, so that a stream can refer back to it. */
  public String text() {
    return text;
  }

  public byte[] encode(Tuple row) throws DataException {
    ByteSink out = new ByteSink();
    encoder.encode(row, out);
    return out.toArray();
  }

  /** A new row that shares nothing. */
  public Tuple decode(byte[] bytes) {
    Tuple row = new Tuple(schema);
    decoder.decode(
        new ByteSource().reset(Arrays.copyOf(bytes, bytes.length + ByteSink.SLACK), 0), row);
    return row;
  }
}
