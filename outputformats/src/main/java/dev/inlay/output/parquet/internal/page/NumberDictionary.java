package dev.inlay.output.parquet.internal.page;

import java.util.Arrays;

/** Numbers each distinct 64-bit pattern in the order of first sight. */
final class NumberDictionary {
  private static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  private long[] entries = new long[2];
  private int size;

  /** Open addressing; a slot holds an index plus one. Kept sparse, as a collision mispredicts. */
  private int[] slots = new int[16];

  int size() {
    return size;
  }

  long[] entries() {
    return entries;
  }

  void clear() {
    size = 0;
    Arrays.fill(slots, 0);
  }

  /**
   * Writes each value's index. If that takes more than {@code most} entries, it forgets the new
   * ones and returns false, and may not be used again until it is cleared.
   */
  boolean index(long[] values, int count, int most, long[] indexes) {
    int before = size;
    for (int i = lookUp(values, 0, count, indexes); i < count; ) {
      if (size >= most) {
        size = before;
        return false;
      }
      add(values[i]);
      i = lookUp(values, i, count, indexes);
    }
    return true;
  }

  /** Stops at the first value that is not an entry yet, and returns its position. */
  private int lookUp(long[] values, int from, int count, long[] indexes) {
    for (int i = from; i < count; i++) {
      int entry = slots[slotOf(values[i])];
      if (entry == 0) {
        return i;
      }
      indexes[i] = entry - 1L;
    }
    return count;
  }

  private int slotOf(long value) {
    int mask = slots.length - 1;
    int slot = (int) ((value * SPREAD) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void add(long value) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      slots = new int[entries.length * (size < 1024 ? 8 : 2)];
      for (int i = 0; i < size; i++) {
        slots[slotOf(entries[i])] = i + 1;
      }
    }
    entries[size] = value;
    slots[slotOf(value)] = ++size;
  }
}
