package dev.inlay.input.internal.lines;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that only come in sequence. Going back starts the stream again. */
final class StreamInput implements ByteInput {
  /** Opens the stream at its start. */
  interface Opener {
    InputStream open() throws IOException;
  }

  private final Opener opener;
  private InputStream in;
  private long next;

  StreamInput(Opener opener) throws IOException {
    this.opener = opener;
    this.in = opener.open();
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    if (position < next) {
      in.close();
      in = opener.open();
      next = 0;
    }
    while (true) {
      boolean skipping = next < position;
      int count =
          in.read(into, offset, skipping ? (int) Math.min(length, position - next) : length);
      next += Math.max(count, 0);
      if (count < 0 || !skipping) {
        return count;
      }
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
