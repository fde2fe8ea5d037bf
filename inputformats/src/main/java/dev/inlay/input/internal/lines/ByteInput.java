package dev.inlay.input.internal.lines;

import java.io.Closeable;
import java.io.IOException;

/** Bytes by position. Reading on from the last read is cheap; going back may not be. */
interface ByteInput extends Closeable {
  /** Reads at least one byte, or returns -1 if there is none at the position. */
  int read(long position, byte[] into, int offset, int length) throws IOException;

  /** How much of the stored file lies behind a position that has just been read. */
  default long storedBefore(long position) {
    return position;
  }
}
