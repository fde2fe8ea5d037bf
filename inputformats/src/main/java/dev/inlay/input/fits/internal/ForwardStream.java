package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.FileSystems;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.compression.Compression;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** A file's uncompressed bytes, read at given offsets. It seeks where it can, and else skips. */
public final class ForwardStream implements Closeable {
  private static final int SKIP_BYTES = 64 << 10;

  private final FSDataInputStream stored;
  private final InputStream in;
  private final boolean compressed;
  private final boolean seekable;
  private final long length;
  private byte[] skipped = {};
  private long position;

  public ForwardStream(InputFile file, Configuration conf) throws IOException {
    Compression compression = Compression.ofFileName(file.path().getName());
    compressed = compression != Compression.NONE;
    length = compressed ? Long.MAX_VALUE : file.length();
    stored = file.open(conf);
    try {
      in = compression.decompress(stored);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
    seekable = !compressed && FileSystems.canSeek(file);
  }

  public static DataException truncated(String detail) {
    return new DataException("The file is truncated: " + detail + ".");
  }

  /** Whether offsets may also go backwards, and far jumps are cheap. */
  public boolean seekable() {
    return seekable;
  }

  /** The number of bytes, or the greatest long if only reading can tell. */
  public long length() {
    return length;
  }

  /** Reads as many of these bytes as the file has, and returns how many that was. */
  public int readUpTo(long offset, byte[] to, int at, int count) throws IOException {
    try {
      int read = offset < length && moveTo(offset) ? in.readNBytes(to, at, count) : 0;
      position += read;
      return read;
    } catch (EOFException e) {
      throw new DataException("The file is truncated: its stored bytes end too soon.", e);
    }
  }

  void read(long offset, byte[] to, int at, int count) throws IOException {
    if (readUpTo(offset, to, at, count) < count) {
      throw truncated("it ends before byte " + (offset + count) + ", inside the table");
    }
  }

  /** Reads a compressed file to its end, where its checksum is. */
  void checkRest(long leastLength) throws IOException {
    if (compressed) {
      readUpTo(length - 1, skipped, 0, 0);
      if (position < leastLength) {
        throw truncated("the table ends at byte " + leastLength + " of " + position);
      }
    }
  }

  private boolean moveTo(long offset) throws IOException {
    if (seekable && offset != position) {
      stored.seek(offset);
      position = offset;
    }
    while (position < offset) {
      if (skipped.length == 0) {
        skipped = new byte[SKIP_BYTES];
      }
      int read = in.read(skipped, 0, (int) Math.min(SKIP_BYTES, offset - position));
      if (read < 0) {
        return false;
      }
      position += read;
    }
    return position == offset;
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      in.close();
    }
  }
}
