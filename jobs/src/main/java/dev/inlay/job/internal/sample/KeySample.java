package dev.inlay.job.internal.sample;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.Writable;

/** An even choice of the keys of some rows, and how many rows there were. */
public final class KeySample implements Writable {
  /** A prefix of a key divides rows as well as the key does, unless all keys share it. */
  private static final int LONGEST_KEY = 256;

  private final List<byte[]> keys = new ArrayList<>();
  private long rows;

  List<byte[]> keys() {
    return keys;
  }

  long rows() {
    return rows;
  }

  /** Fills a sample from rows of the key's columns alone, keeping at most so many keys. */
  final class Reservoir {
    private final KeyEncoder encoder;
    private final int capacity;
    private final SplittableRandom random;
    private final ByteSink key = new ByteSink();

    Reservoir(Schema columns, int capacity, long seed) {
      encoder = new KeyEncoder(columns, columns.names());
      this.capacity = capacity;
      random = new SplittableRandom(seed);
    }

    void offer(Tuple row) {
      long place = ++rows <= capacity ? keys.size() : random.nextLong(rows);
      if (place < capacity) {
        key.clear();
        encoder.encode(row, key);
        byte[] kept = Arrays.copyOf(key.array(), Math.min(LONGEST_KEY, key.size()));
        if (place == keys.size()) {
          keys.add(kept);
        } else {
          keys.set((int) place, kept);
        }
      }
    }
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(rows);
    out.writeInt(keys.size());
    for (byte[] key : keys) {
      out.writeShort(key.length);
      out.write(key);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    rows = in.readLong();
    keys.clear();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] key = new byte[in.readShort()];
      in.readFully(key);
      keys.add(key);
    }
  }
}
