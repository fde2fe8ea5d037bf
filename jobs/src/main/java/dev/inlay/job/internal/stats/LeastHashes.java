package dev.inlay.job.internal.stats;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/**
 * The least of the distinct hashes that it is given, each with a number. How close together they
 * lie tells how many there were, and their numbers are an even sample. Two of them merge without
 * loss.
 */
final class LeastHashes {
  private final int capacity;
  private final TreeMap<Long, Double> kept = new TreeMap<>();
  private long greatest = Long.MAX_VALUE;

  LeastHashes(int capacity) {
    this.capacity = capacity;
  }

  void add(long hash, double number) {
    if (hash <= greatest && kept.put(hash, number) == null && kept.size() > capacity) {
      kept.pollLastEntry();
      greatest = kept.lastKey();
    }
  }

  long distinct() {
    if (greatest == Long.MAX_VALUE) {
      return kept.size();
    }
    double share = 0.5 + greatest / 0x1p64;
    return Math.max(capacity + 1L, Math.round((capacity - 1) / share));
  }

  double[] numbers() {
    return kept.values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(greatest);
    out.writeInt(kept.size());
    for (Map.Entry<Long, Double> entry : kept.entrySet()) {
      out.writeLong(entry.getKey());
      out.writeDouble(entry.getValue());
    }
  }

  /** Adds what another of this capacity has written. */
  void merge(DataInput in) throws IOException {
    long others = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      add(in.readLong(), in.readDouble());
    }
    greatest = Math.min(greatest, others);
  }
}
