package dev.inlay.output.parquet.internal.page;

import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;

/** Gathers the hashes of a chunk's values, so that its filter can be sized by the distinct ones. */
public final class BloomFilterBuilder {
  /** One false positive in a hundred takes 9.7 bits, and a size is rounded up to a power of two. */
  public static final int MOST_BYTES_PER_VALUE = 3;

  /** The smallest bitset, its header, and its offset and length in the footer. */
  public static final int BYTES_PER_FILTER = 96;

  private static final double FALSE_POSITIVES = 0.01;

  private final BloomFilter hasher = new BlockSplitBloomFilter(0);
  private long[] hashes = new long[16];
  private int count;

  void add(int value) {
    addHash(hasher.hash(value));
  }

  void add(long value) {
    addHash(hasher.hash(value));
  }

  void add(byte[] bytes, int offset, int length) {
    addHash(hasher.hash(Binary.fromConstantByteArray(bytes, offset, length)));
  }

  private void addHash(long hash) {
    if (count == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * count);
    }
    if (count == 0 || hashes[count - 1] != hash) {
      hashes[count++] = hash;
    }
  }

  /** The most that the values so far add to the filter. */
  public long mostBytes() {
    return (long) MOST_BYTES_PER_VALUE * count;
  }

  public long memory() {
    return (long) Long.BYTES * count;
  }

  /** The chunk's filter. The next value starts another chunk. */
  public BloomFilter finish() {
    Arrays.sort(hashes, 0, count);
    int distinct = 1;
    for (int i = 1; i < count; i++) {
      distinct += hashes[i] == hashes[i - 1] ? 0 : 1;
    }
    int bits = BlockSplitBloomFilter.optimalNumOfBits(distinct, FALSE_POSITIVES);
    BloomFilter filter = new BlockSplitBloomFilter(bits / Byte.SIZE);
    for (int i = 0; i < count; i++) {
      filter.insertHash(hashes[i]);
    }
    count = 0;
    return filter;
  }
}
