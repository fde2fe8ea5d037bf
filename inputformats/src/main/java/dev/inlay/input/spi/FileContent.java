package dev.inlay.input.spi;

import dev.inlay.error.DataException;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.compression.ZipArchive;
import dev.inlay.internal.fs.Store;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A file's bytes after decompression, as a stream or by offset.
 *
 * <pre>{@code
 * try (FileContent in = part.file().content(options.configuration())) {
 *   byte[] header = in.readNBytes(16);
 *   byte[] record = new byte[80];
 *   in.readFully(part.start(), record, 0, record.length);
 * }
 * }</pre>
 *
 * <p>The file's suffix names the codec. An archive that is cut or damaged gives a {@link
 * DataException}, never an early end. Nothing is buffered here, so read in large pieces.
 */
public final class FileContent extends InputStream {
  private static final int SKIP_BYTES = 64 << 10;

  private final FSDataInputStream stored;
  private final InputStream in;
  private final boolean compressed;
  private final boolean seekable;
  private final long length;
  private final long origin;
  private final byte[] single = new byte[1];
  private byte[] skipped = {};
  private long position;

  FileContent(InputFile file, Configuration conf) throws IOException {
    compressed = file.isCompressed();
    seekable = !compressed && Store.canSeek(file.path());
    length = compressed ? Long.MAX_VALUE : file.length();
    InputFile.Member member = file.member();
    origin = member == null ? 0 : member.offset();
    stored =
        member == null
            ? file.open(conf)
            : Store.of(file.path(), conf).open(file.path(), member.archiveLength());
    try {
      in =
          Compression.ofFileName(file.name())
              .decompress(member == null ? stored : unzip(stored, member, file.length()));
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  private static InputStream unzip(FSDataInputStream archive, InputFile.Member member, long length)
      throws IOException {
    archive.seek(member.offset());
    return ZipArchive.open(
        archive,
        new ZipArchive.Item(member.name(), member.offset(), length, member.method(), member.crc()));
  }

  /** The error for a file that ends too soon, in the words that every format uses. */
  public static DataException truncated(String detail) {
    return new DataException("The file is truncated: " + detail + ".");
  }

  /** Whether offsets may also go backwards, and far jumps are cheap. */
  public boolean seekable() {
    return seekable;
  }

  /** The number of bytes, or {@link Long#MAX_VALUE} if only reading can tell. */
  public long length() {
    return length;
  }

  /** How much of the stored file has been read, for {@link RowReader#progress}. */
  public long storedPosition() throws IOException {
    return stored.getPos() - origin;
  }

  @Override
  public int read() throws IOException {
    return read(single, 0, 1) < 0 ? -1 : single[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int count) throws IOException {
    try {
      int read = in.read(into, at, count);
      position += Math.max(0, read);
      return read;
    } catch (EOFException e) {
      throw storedBytesEnd(e);
    }
  }

  /**
   * Reads as many of these bytes as the file has, and returns how many that was. The stream goes on
   * after them.
   *
   * @throws IllegalArgumentException if the offset has been passed, unless {@link #seekable}
   */
  public int readUpTo(long offset, byte[] into, int at, int count) throws IOException {
    return offset < length && moveTo(offset) ? readNBytes(into, at, count) : 0;
  }

  /** As {@link #readUpTo}, but a file that lacks any of the bytes is truncated. */
  public void readFully(long offset, byte[] into, int at, int count) throws IOException {
    if (readUpTo(offset, into, at, count) < count) {
      throw truncated("it ends before byte " + (offset + count));
    }
  }

  /**
   * Reads an archive to its end, where its checksum is. This is for a format that knows its last
   * row without meeting the end of the file.
   *
   * @return the number of bytes in the file
   */
  public long finish() throws IOException {
    return compressed && !moveTo(length) ? position : length;
  }

  private boolean moveTo(long offset) throws IOException {
    if (seekable && offset != position) {
      try {
        stored.seek(offset);
      } catch (EOFException e) {
        throw storedBytesEnd(e);
      }
      position = offset;
    }
    if (offset < position) {
      throw new IllegalArgumentException(
          "This file cannot seek back from byte " + position + " to " + offset + ".");
    }
    while (position < offset) {
      if (skipped.length == 0) {
        skipped = new byte[SKIP_BYTES];
      }
      if (read(skipped, 0, (int) Math.min(SKIP_BYTES, offset - position)) < 0) {
        return false;
      }
    }
    return true;
  }

  private static DataException storedBytesEnd(EOFException cause) {
    return new DataException("The file is truncated: its stored bytes end too soon.", cause);
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      in.close();
    }
  }
}
