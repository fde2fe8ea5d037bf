package dev.inlay.input.internal.lines;

import java.io.IOException;
import java.io.InputStream;

/** The text of a bzip2 file, from the first block that starts at or after an offset. */
final class Bzip2Stream extends InputStream {
  /** Hears of each block before any of its text is read. */
  interface Listener {
    void onBlock(long storedOffset, long textPosition);
  }

  private final Bzip2Blocks blocks;
  private final Listener listener;
  private InputStream block = InputStream.nullInputStream();
  private long position;

  Bzip2Stream(TextFile file, long from, Listener listener) throws IOException {
    this.blocks = new Bzip2Blocks(file, from);
    this.listener = listener;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (true) {
      int count;
      try {
        count = block.read(into, offset, length);
      } catch (IOException e) {
        throw blocks.unreadable();
      }
      if (count >= 0) {
        position += count;
        return count;
      }
      if (!blocks.next()) {
        return -1;
      }
      listener.onBlock(blocks.start(), position);
      block.close();
      block = blocks.open();
    }
  }

  @Override
  public void close() throws IOException {
    try (blocks) {
      block.close();
    }
  }
}
