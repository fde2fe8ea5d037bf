package dev.inlay.input.fits.internal;

import dev.inlay.input.spi.FileContent;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.fs.LocalCopy;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of variable-length arrays. Writers lay them out row after row or column after column,
 * so a cache with a few pages for each column reads every page once either way.
 */
final class Heap implements Closeable {
  private static final int PAGE_BYTES = 32 << 10;
  private static final int SPARE_PAGES = 64;

  private final FileContent in;
  private final long start;
  private final long size;
  private final byte[][] pages;
  private final long[] pageNumbers;
  private final int[] latestSlots;
  private int oldestSlot;

  /** The heap so far on the local disk, if the file cannot seek. */
  private @Nullable LocalCopy copy;

  Heap(FileContent in, TableGeometry table, int columns) {
    this.in = in;
    start = table.heapStart();
    size = table.hdu().dataEnd() - start;
    pages = new byte[2 * columns + SPARE_PAGES][0];
    pageNumbers = new long[pages.length];
    Arrays.fill(pageNumbers, -1);
    latestSlots = new int[columns];
  }

  long size() {
    return size;
  }

  /** Appends bytes of the heap for a column, counted from 0 among those that use this heap. */
  void read(int column, long offset, int length, ByteSink to) throws IOException {
    for (long at = offset, end = offset + length; at < end; ) {
      int inPage = (int) (at % PAGE_BYTES);
      int count = (int) Math.min(end - at, PAGE_BYTES - inPage);
      long number = at / PAGE_BYTES;
      if (pageNumbers[latestSlots[column]] != number) {
        latestSlots[column] = slotOf(number);
      }
      to.put(pages[latestSlots[column]], inPage, count);
      at += count;
    }
  }

  private int slotOf(long number) throws IOException {
    for (int slot = 0; slot < pages.length; slot++) {
      if (pageNumbers[slot] == number) {
        return slot;
      }
    }
    int slot = oldestSlot;
    oldestSlot = (slot + 1) % pages.length;
    if (pages[slot].length == 0) {
      pages[slot] = new byte[PAGE_BYTES];
    }
    load(number * PAGE_BYTES, pages[slot]);
    pageNumbers[slot] = number;
    return slot;
  }

  private int pageLength(long offset) {
    return (int) Math.min(PAGE_BYTES, size - offset);
  }

  private void load(long offset, byte[] page) throws IOException {
    if (in.seekable()) {
      in.readFully(start + offset, page, 0, pageLength(offset));
      return;
    }
    if (copy == null) {
      copy = new LocalCopy();
    }
    while (copy.size() <= offset) {
      int length = pageLength(copy.size());
      in.readFully(start + copy.size(), page, 0, length);
      copy.append(page, length);
    }
    copy.read(offset, page, 0, pageLength(offset));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      if (copy != null) {
        copy.close();
      }
    }
  }
}
