package dev.inlay.job.internal.sample;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.KeyedRows;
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

  /** Fills a sample, keeping at most so many keys. */
  public final class Reservoir {
    private final KeyEncoder encoder;
    private final List<String> index;
    private final int capacity;
    private final SplittableRandom random;
    private final ByteSink key = new ByteSink();

    Reservoir(Schema index, int capacity, long seed) {
      this.index = index.names();
      encoder = new KeyEncoder(index, this.index);
      this.capacity = capacity;
      random = new SplittableRandom(seed);
    }

    /** Takes a row of the key's columns alone. */
    void offer(Tuple row) {
      long place = nextPlace();
      if (place < capacity) {
        encoder.encode(row, key);
        keep((int) place);
      }
    }

    public void offer(Batch batch) {
      ColumnVector[] columns = batch.columns(index);
      for (int row = 0; row < batch.size(); row++) {
        long place = nextPlace();
        if (place < capacity) {
          KeyedRows.encodeKey(encoder, columns, row, key);
          keep((int) place);
        }
      }
    }

    private long nextPlace() {
      return ++rows <= capacity ? keys.size() : (long) (random.nextDouble() * (double) rows);
    }

    private void keep(int place) {
      byte[] kept = Arrays.copyOf(key.array(), Math.min(LONGEST_KEY, key.size()));
      key.clear();
      if (place == keys.size()) {
        keys.add(kept);
      } else {
        keys.set(place, kept);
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
