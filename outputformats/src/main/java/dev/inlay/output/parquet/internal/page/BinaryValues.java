package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.util.Arrays;

/** Byte strings laid end to end. */
final class BinaryValues {

  final ByteSink bytes = new ByteSink();
  private int[] ends = new int[16];
  private int count;

  int count() {
    return count;
  }

  long capacity() {
    return bytes.array().length + (long) Integer.BYTES * ends.length;
  }

  int start(int index) {
    return ends[index];
  }

  int length(int index) {
    return ends[index + 1] - ends[index];
  }

  void truncate(int count) {
    this.count = count;
    bytes.setSize(ends[count]);
  }

  void add(byte[] source, int from, int length) {
    bytes.put(source, from, length);
    endValue();
  }

  /** Appends the first so many slices of an array, and changes them. */
  void addAll(long[] slices, int more, byte[] source) {
    Slices.move(slices, 0, more, source, bytes);
    if (count + more >= ends.length) {
      ends = Arrays.copyOf(ends, Math.max(count + more + 1, 2 * count));
    }
    for (int i = 0; i < more; i++) {
      ends[count + i] = Slices.offset(slices[i]);
    }
    count += more;
    ends[count] = bytes.size();
  }

  /** Makes a value of what was put in {@link #bytes} since the last one. */
  void endValue() {
    if (++count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
    }
    ends[count] = bytes.size();
  }

  /** A value's first eight bytes, padded with zeros, least significant first. */
  long head(int index) {
    int length = length(index);
    long word = Bytes.longLe(bytes.array(), start(index));
    return length >= Long.BYTES ? word : word & ((1L << (length * Byte.SIZE)) - 1);
  }

  /**
   * Finds the greatest value, or with a {@code sign} of -1 the least.
   *
   * @param flip the bits to flip in a value's first eight bytes, to give a signed long's order
   */
  int extreme(long flip, int sign) {
    long turn = sign < 0 ? ~flip : flip;
    int best = 0;
    for (int i = nextAtLeast(1, rank(0, turn), turn); i < count; ) {
      if (rank(i, turn) > rank(best, turn) || sign * compareTails(i, best) > 0) {
        best = i;
      }
      i = nextAtLeast(i + 1, rank(best, turn), turn);
    }
    return best;
  }

  private int nextAtLeast(int from, long rank, long turn) {
    int i = from;
    while (i < count && rank(i, turn) < rank) {
      i++;
    }
    return i;
  }

  private long rank(int index, long turn) {
    return Long.reverseBytes(head(index)) ^ turn;
  }

  /** Compares two values whose first eight bytes agree. */
  private int compareTails(int a, int b) {
    return Math.min(length(a), length(b)) <= Long.BYTES
        ? length(a) - length(b)
        : compare(a, this, b);
  }

  int compare(int index, BinaryValues other, int otherIndex) {
    return Arrays.compareUnsigned(
        bytes.array(),
        ends[index],
        ends[index + 1],
        other.bytes.array(),
        other.ends[otherIndex],
        other.ends[otherIndex + 1]);
  }

  /** Parquet's PLAIN, which puts its length before each value unless all have the same. */
  void writePlain(boolean fixedLength, ByteSink out) {
    if (fixedLength) {
      out.put(bytes.array(), 0, bytes.size());
      return;
    }
    byte[] to = out.reserve(bytes.size() + count * Integer.BYTES);
    int at = out.size();
    for (int i = 0; i < count; i++) {
      Bytes.putIntLe(to, at, length(i));
      System.arraycopy(bytes.array(), start(i), to, at + Integer.BYTES, length(i));
      at += Integer.BYTES + length(i);
    }
    out.setSize(at);
  }
}
