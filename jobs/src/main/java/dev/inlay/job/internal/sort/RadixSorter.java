package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.KeyedRows;
import java.util.Arrays;

/**
 * A stable sort of rows by key. It takes the keys eight bytes at a time into an array of their own,
 * splits on the highest bits that differ, and goes back to the rows only for ties.
 */
final class RadixSorter {
  /** What sorting needs for each row, beside the row itself. */
  static final int BYTES_PER_ROW = 2 * Long.BYTES + 2 * Integer.BYTES;

  private static final int INSERTION_ROWS = 32;

  /** The buckets' write positions then stay in the first-level cache. */
  private static final int MOST_DIGIT_BITS = 11;

  private final int[] buckets = new int[(1 << MOST_DIGIT_BITS) + 1];
  private long[] words = {};
  private long[] spareWords = {};
  private int[] spareOrder = {};
  private final KeyedRows rows;
  private int[] order = {};

  /** Unfinished stretches as start, end and key offset: keys can be too long for recursion. */
  private int[] pending = new int[96];

  private int pendingSize;

  RadixSorter(KeyedRows rows) {
    this.rows = rows;
  }

  void sort() {
    int count = rows.count();
    if (words.length < count) {
      words = new long[count + count / 8];
      spareWords = new long[words.length];
      spareOrder = new int[words.length];
    }
    order = rows.order();
    descend(0, count, 0);
    while (pendingSize > 0) {
      pendingSize -= 3;
      sortByWords(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
  }

  /** Queues rows that tie before this offset. No key is another's prefix, so one speaks for all. */
  private void descend(int from, int to, int offset) {
    if (to - from > 1 && rows.keyEnd(order[from]) - rows.keyStart(order[from]) > offset) {
      for (int i = from; i < to; i++) {
        words[i] = rows.keyWord(order[i], offset);
      }
      queue(from, to, offset);
    }
  }

  private void queue(int from, int to, int offset) {
    if (pendingSize == pending.length) {
      pending = Arrays.copyOf(pending, 2 * pendingSize);
    }
    pending[pendingSize++] = from;
    pending[pendingSize++] = to;
    pending[pendingSize++] = offset;
  }

  private void sortByWords(int from, int to, int offset) {
    if (to - from <= INSERTION_ROWS) {
      insertionSort(from, to);
    } else if (!ascending(from, to)) {
      distribute(from, to, offset);
      return;
    }
    int tieStart = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || words[i] != words[tieStart]) {
        descend(tieStart, i, offset + Long.BYTES);
        tieStart = i;
      }
    }
  }

  private boolean ascending(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (Long.compareUnsigned(words[i - 1], words[i]) > 0) {
        return false;
      }
    }
    return true;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = order[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
        words[at] = words[at - 1];
        order[at] = order[at - 1];
      }
      words[at] = word;
      order[at] = row;
    }
  }

  private void distribute(int from, int to, int offset) {
    long least = -1;
    long greatest = 0;
    for (int i = from; i < to; i++) {
      least = Long.compareUnsigned(words[i], least) < 0 ? words[i] : least;
      greatest = Long.compareUnsigned(words[i], greatest) > 0 ? words[i] : greatest;
    }
    int bits = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int digits = 1 << bits;
    count(from, to, least, shift, digits);
    scatter(from, to, least, shift);
    for (int digit = 0, start = from; digit < digits; start = buckets[digit++]) {
      if (buckets[digit] - start > 1) {
        queue(start, buckets[digit], offset);
      }
    }
  }

  /** Leaves each digit's first position in {@link #buckets}. */
  private void count(int from, int to, long least, int shift, int digits) {
    Arrays.fill(buckets, 0, digits + 1, 0);
    buckets[0] = from;
    for (int i = from; i < to; i++) {
      buckets[(int) ((words[i] - least) >>> shift) + 1]++;
    }
    for (int digit = 1; digit < digits; digit++) {
      buckets[digit] += buckets[digit - 1];
    }
  }

  /** Leaves each digit's end in {@link #buckets}. */
  private void scatter(int from, int to, long least, int shift) {
    for (int i = from; i < to; i++) {
      int at = buckets[(int) ((words[i] - least) >>> shift)]++;
      spareWords[at] = words[i];
      spareOrder[at] = order[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
  }
}
