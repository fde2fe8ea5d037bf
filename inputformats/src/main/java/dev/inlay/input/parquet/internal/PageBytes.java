package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;

/**
 * Bytes of a page that are taken from the front. The array has {@link ByteSink#SLACK} after them.
 */
final class PageBytes {
  private final byte[] array;
  private final int end;
  private int position;

  PageBytes(byte[] array, int position, int length) {
    this.array = array;
    this.position = position;
    end = position + length;
  }

  byte[] array() {
    return array;
  }

  int remaining() {
    return end - position;
  }

  /** Passes over bytes, and returns where they start. */
  int take(long count) throws DataException {
    if (count < 0 || count > end - position) {
      throw ParquetFile.damaged("a page ends before its values do");
    }
    int start = position;
    position += (int) count;
    return start;
  }

  /** Takes bytes as a page of their own. */
  PageBytes split(int count) throws DataException {
    return new PageBytes(array, take(count), count);
  }

  /** The same bytes, to be taken independently. */
  PageBytes copy() {
    return new PageBytes(array, position, remaining());
  }

  int nextByte() throws DataException {
    return array[take(1)] & 0xFF;
  }

  int nextInt() throws DataException {
    return Bytes.intLe(array, take(Integer.BYTES));
  }

  long nextVarint() throws DataException {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = nextByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }

  /**
   * The {@code width} bits, at most 64, that start this many bits into the array, low bits first.
   */
  long bits(long bit, int width) {
    int at = (int) (bit >>> 3);
    int shift = (int) bit & 7;
    long value = Bytes.longLe(array, at) >>> shift;
    if (shift + width > Long.SIZE) {
      value |= (long) array[at + Long.BYTES] << (Long.SIZE - shift);
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }
}
