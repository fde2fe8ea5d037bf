package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.util.Arrays;

/** Byte strings laid end to end. */
final class BinaryValues {
  private static final int SHORT = 2 * Long.BYTES;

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

  /** Appends a value from an array that has {@link ByteSink#SLACK} bytes after it. */
  void add(byte[] source, int from, int length) {
    byte[] to = bytes.reserve(length);
    int at = bytes.size();
    if (length <= SHORT) {
      Bytes.putLongLe(to, at, Bytes.longLe(source, from));
      Bytes.putLongLe(to, at + Long.BYTES, Bytes.longLe(source, from + Long.BYTES));
    } else {
      System.arraycopy(source, from, to, at, length);
    }
    bytes.setSize(at + length);
    endValue();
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
    for (int i = 0; i < count; i++) {
      out.putIntLe(length(i));
      out.put(bytes.array(), start(i), length(i));
    }
  }
}
