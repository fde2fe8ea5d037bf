package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.Bytes;
import java.util.Arrays;

/** The hybrid of runs and bit packing that holds levels, dictionary positions and booleans. */
final class RunDecoder implements Decoder {
  private final PageBytes page;
  private final int width;
  private long left;
  private long repeated;

  /** Where the next packed value starts, or -1 in a run of one value. */
  private long bit;

  RunDecoder(PageBytes page, int width) throws DataException {
    if (width > Integer.SIZE) {
      throw ParquetFile.damaged("a page packs values into " + width + " bits");
    }
    this.page = page;
    this.width = width;
  }

  @Override
  public byte[] read(long[] values, int count) throws DataException {
    for (int done = 0; done < count; ) {
      while (left == 0) {
        startRun();
      }
      int end = done + (int) Math.min(left, count - done);
      if (bit < 0) {
        Arrays.fill(values, done, end, repeated);
      } else {
        unpack(values, done, end);
      }
      left -= end - done;
      done = end;
    }
    return NO_BYTES;
  }

  /** Passes over the next values if they are a run of this one, which is the rule for levels. */
  boolean skipRun(long value, int count) throws DataException {
    while (left == 0) {
      startRun();
    }
    boolean all = bit < 0 && repeated == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  private void unpack(long[] values, int from, int to) {
    byte[] array = page.array();
    long mask = (1L << width) - 1;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      values[i] = (Bytes.longLe(array, (int) (at >>> 3)) >>> (at & 7)) & mask;
    }
    bit = at;
  }

  private void startRun() throws DataException {
    long header = page.nextVarint();
    left = (header >>> 1) & 0xFFFF_FFFFL;
    if ((header & 1) == 0) {
      bit = -1;
      int bytes = (width + 7) / 8;
      repeated = page.bits((long) page.take(bytes) * Byte.SIZE, bytes * Byte.SIZE);
      if (repeated >>> width != 0) {
        throw ParquetFile.damaged("a page repeats a level or value that is out of range");
      }
    } else {
      // Some writers leave out the padding of the last group.
      long bytes = Math.min(left * width, page.remaining());
      left = width == 0 ? left * Byte.SIZE : bytes * Byte.SIZE / width;
      bit = (long) page.take(bytes) * Byte.SIZE;
    }
  }
}
