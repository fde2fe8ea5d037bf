package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.codec.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle key of a block of rows: reducer, range, split and sequence. Sorted by it, a range's
 * blocks reach their reducer in input order.
 */
public final class BlockKey implements WritableComparable<BlockKey> {
  /** The range of a block that holds no rows, but how many a split sent. It comes before all. */
  public static final int ROW_COUNT = -1;

  static final int BYTES = 4 * Integer.BYTES;

  private final byte[] bytes = new byte[BYTES];

  /** Sets every part, and returns this key. */
  public BlockKey set(int reducer, int range, int split, int sequence) {
    put(0, reducer);
    put(1, range - ROW_COUNT);
    put(2, split);
    put(3, sequence);
    return this;
  }

  private void put(int part, int value) {
    Bytes.putIntLe(bytes, part * Integer.BYTES, Integer.reverseBytes(value));
  }

  public int reducer() {
    return Bytes.intBe(bytes, 0);
  }

  public int range() {
    return Bytes.intBe(bytes, Integer.BYTES) + ROW_COUNT;
  }

  byte[] bytes() {
    return bytes;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(bytes);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    in.readFully(bytes);
  }

  @Override
  public int compareTo(BlockKey other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockKey that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return "block of range " + range() + " for reducer " + reducer();
  }

  /** Compares keys as they are serialized. */
  public static final class Order extends WritableComparator {
    public Order() {
      super(BlockKey.class);
    }

    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return Arrays.compareUnsigned(a, startA, startA + BYTES, b, startB, startB + BYTES);
    }
  }

  /** Sends a block where its key says. */
  public static final class Router extends Partitioner<BlockKey, BytesWritable> {
    @Override
    public int getPartition(BlockKey key, BytesWritable block, int reducers) {
      return key.reducer();
    }
  }
}
