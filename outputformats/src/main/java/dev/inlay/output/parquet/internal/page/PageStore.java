package dev.inlay.output.parquet.internal.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;

/**
 * Holds a row group's finished pages, in arrays that serve again for the next. An array for each
 * page would live long enough for the garbage collector to copy it twice.
 */
final class PageStore {
  private static final int FIRST_CHUNK = 16 << 10;
  private static final int LARGEST_CHUNK = 4 << 20;

  private final List<byte[]> chunks = new ArrayList<>();
  private int chunk;
  private int used;

  /** A copy that is good until {@link #clear}. */
  BytesInput keep(byte[] page, int length) {
    if (length > LARGEST_CHUNK / 8) {
      return BytesInput.from(Arrays.copyOf(page, length));
    }
    while (chunk == chunks.size() || length > chunks.get(chunk).length - used) {
      if (chunk == chunks.size()) {
        // A quarter more each time, so that little is held that no page needs.
        long held = chunks.stream().mapToLong(bytes -> bytes.length).sum();
        chunks.add(new byte[(int) Math.min(LARGEST_CHUNK, FIRST_CHUNK + length + held / 4)]);
      } else {
        chunk++;
        used = 0;
      }
    }
    System.arraycopy(page, 0, chunks.get(chunk), used, length);
    used += length;
    return BytesInput.from(chunks.get(chunk), used - length, length);
  }

  /** Keeps only the arrays that were needed. */
  void clear() {
    chunks.subList(Math.min(chunks.size(), chunk + 1), chunks.size()).clear();
    chunk = 0;
    used = 0;
  }
}
