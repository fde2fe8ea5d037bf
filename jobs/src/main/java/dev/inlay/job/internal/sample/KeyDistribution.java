package dev.inlay.job.internal.sample;

import dev.inlay.job.internal.shuffle.KeyRanges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An estimate of how many rows an input has, and of where their keys lie. */
public final class KeyDistribution {
  private static final class WeightedKey {
    final byte[] key;
    final double rows;

    WeightedKey(byte[] key, double rows) {
      this.key = key;
      this.rows = rows;
    }
  }

  private final List<WeightedKey> sorted = new ArrayList<>();
  private double rows;

  KeyDistribution(List<Probe> probes, List<KeySample> samples) {
    for (int i = 0; i < probes.size(); i++) {
      KeySample sample = samples.get(i);
      double represented = (double) sample.rows() * probes.get(i).weight();
      rows += represented;
      for (byte[] key : sample.keys()) {
        sorted.add(new WeightedKey(key, represented / sample.keys().size()));
      }
    }
    sorted.sort((a, b) -> Arrays.compareUnsigned(a.key, b.key));
  }

  public long rows() {
    return Math.round(rows);
  }

  /**
   * Cuts the keys into ranges of about equal rows, and deals those out in order. There are fewer
   * ranges and reducers than asked for if there are too few distinct keys.
   */
  public KeyRanges cut(int reducers, int rangesPerReducer) {
    double share = rows / reducers / rangesPerReducer;
    List<byte[]> boundaries = new ArrayList<>();
    int[] reducerOfRange = new int[reducers * rangesPerReducer];
    long lastCut = 0;
    double before = 0;
    for (int i = 1; i < sorted.size(); i++) {
      before += sorted.get(i - 1).rows;
      long cut = Math.min(reducerOfRange.length - 1, (long) (before / share));
      if (cut > lastCut && !Arrays.equals(sorted.get(i - 1).key, sorted.get(i).key)) {
        boolean nextReducer = cut / rangesPerReducer > lastCut / rangesPerReducer;
        int reducer = reducerOfRange[boundaries.size()] + (nextReducer ? 1 : 0);
        boundaries.add(sorted.get(i).key);
        reducerOfRange[boundaries.size()] = reducer;
        lastCut = cut;
      }
    }
    return new KeyRanges(boundaries, Arrays.copyOf(reducerOfRange, boundaries.size() + 1));
  }
}
