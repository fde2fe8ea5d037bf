package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.conf.ByteSizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The stored pages of one column's chunks, through a buffer that need hold only one of them. */
final class PageStream extends InputStream {
  private static final int LARGEST_PAGE = 1 << 30;

  private final ParquetFile file;
  private byte[] buffer = Decoder.NO_BYTES;
  private byte[] expanded = Decoder.NO_BYTES;
  private int next;
  private int limit;

  /** The position in the file of the buffer's limit. */
  private long filePosition;

  private long chunkEnd;
  private long chunkSize;
  private int readAhead;
  private int keptBytes;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;

  PageStream(ParquetFile file) {
    this.file = file;
  }

  /**
   * Where a chunk's first page is. Writers disagree on the offset of a dictionary that is absent.
   */
  static long start(ColumnMetaData chunk) {
    long dictionary = chunk.dictionary_page_offset;
    return dictionary > 0 && dictionary < chunk.data_page_offset
        ? dictionary
        : chunk.data_page_offset;
  }

  void open(ColumnMetaData chunk, int readAhead) {
    this.readAhead = readAhead;
    codec = chunk.codec;
    chunkEnd = start(chunk) + chunk.total_compressed_size;
    chunkSize = chunk.total_uncompressed_size;
    seek(start(chunk));
  }

  long position() {
    return filePosition - (limit - next);
  }

  void seek(long position) {
    filePosition = position;
    next = 0;
    limit = 0;
  }

  PageHeader nextHeader() throws IOException {
    // Read before parsing, so that a failure of the file system is not taken for damage.
    fill(1);
    try {
      return Util.readPageHeader(this);
    } catch (IOException | RuntimeException e) {
      throw new IOException("A page's header at byte " + position() + " cannot be read.", e);
    }
  }

  /** The stored bytes after a header, which are good until the next header is read. */
  PageBytes body(PageHeader header) throws IOException {
    int size = header.compressed_page_size;
    fill(size);
    int start = next;
    next += size;
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(buffer, start, size);
      if ((int) crc.getValue() != header.crc) {
        throw ParquetFile.damaged("a page does not match its checksum");
      }
    }
    return new PageBytes(buffer, start, size);
  }

  /** Decompresses into an array that the next page will use again. */
  PageBytes expand(PageBytes stored, int size) throws DataException {
    if (codec == CompressionCodec.UNCOMPRESSED) {
      return stored;
    }
    if (expanded.length < checked(size) + ByteSink.SLACK) {
      expanded = replace(expanded.length, size + size / 8 + ByteSink.SLACK);
    }
    Codecs.decompress(codec, stored, expanded, size);
    return new PageBytes(expanded, 0, size);
  }

  /** Decompresses into an array of the page's own. */
  PageBytes expandToKeep(PageBytes stored, int size) throws DataException {
    byte[] own = replace(keptBytes, checked(size) + ByteSink.SLACK);
    keptBytes = own.length;
    Codecs.decompress(codec, stored, own, size);
    return new PageBytes(own, 0, size);
  }

  /** An array in place of an earlier one. Both exist for a moment. */
  private byte[] replace(int earlier, int size) {
    Supplier<String> cause =
        () ->
            "Holding a page of each wanted column, one of them of " + ByteSizes.format(size) + ",";
    file.hold(size, cause);
    file.hold(-earlier, cause);
    return new byte[size];
  }

  /** A few writers understate a chunk's size, so only a large page is held to it. */
  private int checked(int size) throws DataException {
    if (size < 0 || size > Math.min(LARGEST_PAGE, Math.max(chunkSize, 16 << 20))) {
      throw ParquetFile.damaged("a page claims " + size + " bytes, more than its column or 1 GiB");
    }
    return size;
  }

  private void fill(int count) throws IOException {
    int held = limit - next;
    if (count >= 0 && held >= count) {
      return;
    }
    // Old writers understate where a chunk ends, so its end only limits the reading ahead.
    long ahead = Math.max(0, Math.min(readAhead, chunkEnd - position() - count));
    long more = checked(count) - held + ahead;
    file.require(filePosition, more);
    int needed = held + (int) more + ByteSink.SLACK;
    byte[] target = buffer.length < needed ? replace(buffer.length, needed + needed / 8) : buffer;
    System.arraycopy(buffer, next, target, 0, held);
    buffer = target;
    file.read(filePosition, buffer, held, (int) more);
    filePosition += more;
    next = 0;
    limit = held + (int) more;
  }

  @Override
  public int read() throws IOException {
    fill(1);
    return buffer[next++] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    fill(length);
    System.arraycopy(buffer, next, into, offset, length);
    next += length;
    return length;
  }
}
