package dev.inlay.internal.compression;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A stream that need only know how to fill an array. */
public abstract class BulkInputStream extends InputStream {
  private final byte[] single = new byte[1];

  /** Reads at least one byte, or returns -1 at the end. */
  protected abstract int readSome(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    return readSome(single, 0, 1) < 0 ? -1 : single[0] & 0xFF;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    return length == 0 ? 0 : readSome(into, offset, length);
  }
}
