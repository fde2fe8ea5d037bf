package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A buffer that slides over an input, and grows only for a record that does not fit. */
final class Window implements Closeable {
  /** Small enough to stay in a core's cache between the read and the tokenizer. */
  private static final int USUAL_SIZE = 256 << 10;

  /** Reads start small and double, because a sampler wants only a little from each place. */
  private static final int FIRST_READ = 8 << 10;

  private static final byte[] CLOSED = {};
  private static final ThreadLocal<byte @Nullable []> SPARE = new ThreadLocal<>();

  private final ByteInput input;
  private int nextRead = FIRST_READ;

  byte[] bytes;

  /** The position in the input of the buffer's first byte. */
  long base;

  int limit;

  /** Whether the input ends at the limit. */
  boolean last;

  Window(ByteInput input) {
    this.input = input;
    byte[] spare = SPARE.get();
    SPARE.set(null);
    bytes = spare != null ? spare : new byte[USUAL_SIZE + Words.SLACK];
  }

  long storedBefore(int index) {
    return input.storedBefore(base + index);
  }

  /** Returns the index of a position, which may be the limit. */
  int seek(long position) {
    if (position < base || position > base + limit) {
      base = position;
      limit = 0;
      last = false;
      nextRead = FIRST_READ;
    }
    return (int) (position - base);
  }

  /** Reads more, keeping what follows an index, and returns where that index is now. */
  int extend(int keep) throws IOException {
    int kept = limit - keep;
    // Growing by half, the buffer is never much larger than the record.
    int wanted = Math.max(nextRead, kept / 2);
    nextRead = Math.min(2 * nextRead, USUAL_SIZE / 2);
    int moved = keep;
    if (wanted > bytes.length - Words.SLACK - limit) {
      long needed = Math.min((long) kept + wanted + Words.SLACK, Integer.MAX_VALUE - Words.SLACK);
      byte[] target = bytes;
      if (needed > bytes.length) {
        Claims.claim(
            Claims.Use.READING,
            needed + bytes.length,
            () -> "A record of more than " + ByteSizes.format(kept));
        target = new byte[(int) needed];
      }
      System.arraycopy(bytes, keep, target, 0, kept);
      bytes = target;
      base += keep;
      limit = kept;
      moved = 0;
    }
    int goal = limit + Math.min(wanted, bytes.length - Words.SLACK - limit);
    while (limit < goal && !last) {
      int count = input.read(base + limit, bytes, limit, goal - limit);
      last = count < 0;
      limit += Math.max(count, 0);
    }
    return moved;
  }

  @Override
  public void close() throws IOException {
    if (bytes.length == USUAL_SIZE + Words.SLACK) {
      SPARE.set(bytes);
    }
    bytes = CLOSED;
    input.close();
  }
}
