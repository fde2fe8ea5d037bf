package dev.inlay.internal.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * One zlib stream after another. The JDK's reader would take the end of the first for the end of
 * all.
 */
final class ZlibStreams extends BulkInputStream {
  private final InputStream in;
  private final Inflater inflater = new Inflater();
  private final byte[] stored = new byte[1 << 16];
  private int size;

  ZlibStreams(InputStream in) {
    this.in = in;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0) {
      int left = inflater.getRemaining();
      if (left == 0) {
        size = in.readNBytes(stored, 0, stored.length);
        left = size;
      }
      if (inflater.finished()) {
        if (left == 0) {
          return -1;
        }
        inflater.reset();
      }
      inflater.setInput(stored, size - left, left);
      try {
        count = inflater.inflate(into, offset, length);
      } catch (DataFormatException e) {
        throw new IOException(e.getMessage(), e);
      }
      if (count == 0 && !inflater.finished() && (left == 0 || inflater.needsDictionary())) {
        throw new EOFException();
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}
