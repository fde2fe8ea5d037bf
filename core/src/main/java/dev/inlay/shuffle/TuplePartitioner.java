package dev.inlay.shuffle;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Sends keys that tie in the partition columns of {@link TupleShuffle} to the same reducer.
 *
 * @param <V> the class of the map output's values
 */
public final class TuplePartitioner<V> extends Partitioner<Tuple, V> implements Configurable {
  private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

  private final ByteSink keyBytes = new ByteSink();
  private final CRC32C hash = new CRC32C();
  private @Nullable Configuration conf;
  private Schema schema = Schema.of();
  private KeyEncoder encoder = new KeyEncoder(schema, List.of());

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    ShuffleColumns shuffle = ShuffleColumns.from(conf);
    schema = shuffle.schema();
    encoder = new KeyEncoder(schema, shuffle.partition());
  }

  @Override
  public @Nullable Configuration getConf() {
    return conf;
  }

  @Override
  public int getPartition(Tuple key, V value, int reducers) {
    if (!key.schema().equals(schema)) {
      throw new UsageException(
          "A key has the schema (%s), not (%s).".formatted(key.schema(), schema));
    }
    // The next key most likely has this very instance, which compares at once.
    schema = key.schema();
    keyBytes.clear();
    encoder.encode(key, keyBytes);
    hash.reset();
    hash.update(keyBytes.array(), 0, keyBytes.size());
    // A CRC is linear, so keys in a pattern could otherwise miss some reducers.
    long mixed = (hash.getValue() * GOLDEN_RATIO) >>> Integer.SIZE;
    return (int) ((mixed * reducers) >>> Integer.SIZE);
  }
}
