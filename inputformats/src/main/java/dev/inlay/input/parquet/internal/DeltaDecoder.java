package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.Varints;

/** The DELTA_BINARY_PACKED encoding: blocks of miniblocks of packed differences. */
final class DeltaDecoder implements Decoder {
  private final PageBytes page;
  private final boolean wide;
  private final int miniblocksPerBlock;
  private final int valuesPerMiniblock;
  private long valuesLeft;
  private long value;
  private boolean started;
  private long leastDelta;
  private int widthAt;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long bit;

  /** Values have 64 bits if {@code wide}, and otherwise 32. */
  DeltaDecoder(PageBytes page, boolean wide) throws DataException {
    this.page = page;
    this.wide = wide;
    int valuesPerBlock = (int) page.nextVarint();
    miniblocksPerBlock = (int) page.nextVarint();
    if (miniblocksPerBlock <= 0 || valuesPerBlock < miniblocksPerBlock) {
      throw ParquetFile.damaged("a page of deltas has blocks of no values");
    }
    valuesPerMiniblock = valuesPerBlock / miniblocksPerBlock;
    valuesLeft = page.nextVarint();
    value = Varints.unzigzag(page.nextVarint());
  }

  /** Takes encoded lengths from the front of a page, leaving what follows them. */
  static DeltaDecoder takeFrom(PageBytes page) throws DataException {
    DeltaDecoder decoder = new DeltaDecoder(page.copy(), false);
    DeltaDecoder scout = new DeltaDecoder(page, false);
    for (scout.valuesLeft--; scout.valuesLeft > 0; scout.valuesLeft -= scout.valuesPerMiniblock) {
      scout.startMiniblock();
    }
    return decoder;
  }

  @Override
  public byte[] read(long[] values, int count) throws DataException {
    if (count > valuesLeft) {
      throw ParquetFile.damaged("a page has fewer values than it claims");
    }
    int done = 0;
    if (!started && count > 0) {
      started = true;
      values[done++] = wide ? value : (int) value;
      valuesLeft--;
    }
    while (done < count) {
      if (leftInMiniblock == 0) {
        startMiniblock();
      }
      int some = Math.min(leftInMiniblock, count - done);
      leftInMiniblock -= some;
      valuesLeft -= some;
      for (int end = done + some; done < end; done++, bit += width) {
        value += leastDelta + page.bits(bit, width);
        values[done] = wide ? value : (int) value;
      }
    }
    return NO_BYTES;
  }

  private void startMiniblock() throws DataException {
    if (miniblocksLeft == 0) {
      leastDelta = Varints.unzigzag(page.nextVarint());
      widthAt = page.take(miniblocksPerBlock);
      miniblocksLeft = miniblocksPerBlock;
    }
    miniblocksLeft--;
    width = page.array()[widthAt++] & 0xFF;
    if (width > Long.SIZE) {
      throw ParquetFile.damaged("a page packs values into " + width + " bits");
    }
    leftInMiniblock = valuesPerMiniblock;
    long padded = (long) valuesPerMiniblock * width / Byte.SIZE;
    long used = (Math.min(valuesLeft, valuesPerMiniblock) * width + 7) / Byte.SIZE;
    bit = (long) page.take(Math.max(used, Math.min(padded, page.remaining()))) * Byte.SIZE;
  }
}
