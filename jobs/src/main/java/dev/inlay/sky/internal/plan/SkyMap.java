package dev.inlay.sky.internal.plan;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The rows in every pixel of one order. */
public final class SkyMap {
  private final int order;
  private final long[] counts;

  public SkyMap(int order, long[] counts) {
    this.order = order;
    this.counts = counts;
  }

  public int order() {
    return order;
  }

  public int size() {
    return counts.length;
  }

  public long rows(int pixel) {
    return counts[pixel];
  }

  /** The rows of the pixels that have any. */
  public LongStream filled() {
    return Arrays.stream(counts).filter(count -> count > 0);
  }

  /** The map of the order before this one. */
  public SkyMap coarser() {
    long[] sums = new long[counts.length / 4];
    for (int pixel = 0; pixel < counts.length; pixel++) {
      sums[pixel / 4] += counts[pixel];
    }
    return new SkyMap(order - 1, sums);
  }
}
