package dev.inlay.internal.compression;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes what {@link HadoopBlockInputStream} reads, one chunk to a block. */
final class HadoopBlockOutputStream extends OutputStream {
  /** Half of the buffer that Hadoop's decompressors have by default. */
  private static final int BLOCK = 128 << 10;

  private static final int HEADER = 2 * Integer.BYTES;

  private final OutputStream out;
  private final BlockCodec codec;
  private final byte[] plain = new byte[BLOCK];
  private final byte[] packed = new byte[2 * BLOCK];
  private int size;
  private boolean closed;

  HadoopBlockOutputStream(OutputStream out, BlockCodec codec) {
    this.out = out;
    this.codec = codec;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] source, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (size == BLOCK) {
        writeBlock();
      }
      int count = Math.min(length - done, BLOCK - size);
      System.arraycopy(source, offset + done, plain, size, count);
      size += count;
      done += count;
    }
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (out) {
      if (size > 0) {
        writeBlock();
      } else {
        // An archive of nothing is one empty block.
        out.write(new byte[Integer.BYTES]);
      }
    }
  }

  private void writeBlock() throws IOException {
    int length = codec.compress(plain, size, packed, HEADER);
    ByteBuffer.wrap(packed).putInt(size).putInt(length);
    out.write(packed, 0, HEADER + length);
    size = 0;
  }
}
