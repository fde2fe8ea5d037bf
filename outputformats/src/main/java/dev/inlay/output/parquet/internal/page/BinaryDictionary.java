package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.Bytes;
import java.util.Arrays;

/** Numbers each distinct byte string in the order of first sight. */
final class BinaryDictionary {
  private static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  final BinaryValues entries = new BinaryValues();

  /** Each entry's hash. With the length, it is the whole of a value of up to eight bytes. */
  private long[] hashes = new long[2];

  /** Open addressing; a slot holds an index plus one. */
  private int[] slots = new int[16];

  void clear() {
    entries.truncate(0);
    Arrays.fill(slots, 0);
  }

  /** As {@link NumberDictionary#index}, with a limit on the entries' bytes too. */
  boolean index(BinaryValues values, int most, int mostBytes, long[] indexes) {
    int before = entries.count();
    for (int i = lookUp(values, 0, indexes); i < values.count(); ) {
      if (entries.count() >= most || values.length(i) > mostBytes - entries.bytes.size()) {
        entries.truncate(before);
        return false;
      }
      add(values, i);
      i = lookUp(values, i, indexes);
    }
    return true;
  }

  /** Each entry that the first so many indexes name, once. */
  BinaryValues entriesAmong(long[] indexes, int count) {
    boolean[] named = new boolean[entries.count()];
    for (int i = 0; i < count; i++) {
      named[(int) indexes[i]] = true;
    }
    BinaryValues some = new BinaryValues();
    for (int entry = 0; entry < named.length; entry++) {
      if (named[entry]) {
        some.add(entries.bytes.array(), entries.start(entry), entries.length(entry));
      }
    }
    return some;
  }

  private int lookUp(BinaryValues values, int from, long[] indexes) {
    for (int i = from; i < values.count(); i++) {
      int entry = slots[slotOf(values, i, hash(values, i))];
      if (entry == 0) {
        return i;
      }
      indexes[i] = entry - 1L;
    }
    return values.count();
  }

  private static long hash(BinaryValues values, int index) {
    long hash = values.head(index);
    int length = values.length(index);
    if (length > Long.BYTES) {
      byte[] bytes = values.bytes.array();
      int last = values.start(index) + length - Long.BYTES;
      for (int at = values.start(index) + Long.BYTES; at < last; at += Long.BYTES) {
        hash = Long.rotateLeft(hash * SPREAD, 29) + Bytes.longLe(bytes, at);
      }
      hash = Long.rotateLeft(hash * SPREAD, 29) + Bytes.longLe(bytes, last);
    }
    return hash;
  }

  private int slotOf(BinaryValues values, int index, long hash) {
    int mask = slots.length - 1;
    int length = values.length(index);
    int slot = (int) ((hash * SPREAD) >>> Long.numberOfLeadingZeros(mask));
    for (int entry = slots[slot] - 1; entry >= 0; entry = slots[slot] - 1) {
      if (hashes[entry] == hash
          && entries.length(entry) == length
          && (length <= Long.BYTES || entries.compare(entry, values, index) == 0)) {
        break;
      }
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void add(BinaryValues values, int index) {
    int size = entries.count();
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      slots = new int[hashes.length * (size < 1024 ? 8 : 2)];
      for (int i = 0; i < size; i++) {
        slots[slotOf(entries, i, hashes[i])] = i + 1;
      }
    }
    hashes[size] = hash(values, index);
    slots[slotOf(values, index, hashes[size])] = size + 1;
    entries.add(values.bytes.array(), values.start(index), values.length(index));
  }
}
