package dev.inlay.internal.compression;

import dev.inlay.error.DataException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Lists a zip archive once, so that each task can go straight to its own files. */
public final class ZipArchive {
  private static final int BUFFER = 1 << 16;

  /** The directory is held in memory, at some hundreds of bytes a file. */
  private static final long MOST_DIRECTORY_BYTES = 16 << 20;

  /** Where a file's stored bytes lie, and how to check and unpack them. */
  public record Item(String name, long offset, long length, int method, long crc) {}

  private ZipArchive() {}

  /** The files, in the archive's order. */
  public static List<Item> list(FSDataInputStream in, long length) throws IOException {
    Channel channel = new Channel(in, length);
    List<Item> items = new ArrayList<>();
    try (ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
          throw new DataException("The zip archive is encrypted. Unpack it first.");
        }
        if (!entry.isDirectory() && entry.getSize() > 0) {
          items.add(
              new Item(
                  entry.getName(),
                  entry.getDataOffset(),
                  entry.getCompressedSize(),
                  entry.getMethod(),
                  entry.getCrc()));
        }
      }
    } catch (DataException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw channel.failure != null
          ? channel.failure
          : new DataException(
              "The zip archive is truncated or damaged: its directory cannot be read.", e);
    }
    return items;
  }

  /** A file's bytes, given the archive at its offset. Its checksum is tested at the end. */
  public static InputStream open(InputStream archive, Item item) throws IOException {
    ZipMethod method = ZipMethod.getMethodByCode(item.method);
    ArchiveInputStream.Decoding decoding;
    if (method == ZipMethod.STORED) {
      decoding = stored -> stored;
    } else if (method == ZipMethod.DEFLATED) {
      DeflateParameters raw = new DeflateParameters();
      raw.setWithZlibHeader(false);
      decoding = stored -> new DeflateCompressorInputStream(stored, raw);
    } else if (method == ZipMethod.ENHANCED_DEFLATED) {
      decoding = Deflate64CompressorInputStream::new;
    } else if (method == ZipMethod.BZIP2) {
      decoding = stored -> Codecs.decoder(Compression.BZIP2, stored);
    } else {
      throw new DataException(
          "It is packed by the zip method %s, which Inlay does not read. Unpack it first."
              .formatted(method == null ? item.method : method));
    }
    InputStream own =
        BoundedInputStream.builder().setInputStream(archive).setMaxCount(item.length).get();
    return new ReadAhead(
        new ArchiveInputStream(
            "zip",
            stored -> checked(decoding.of(new BufferedInputStream(stored, BUFFER)), item.crc),
            own));
  }

  private static InputStream checked(InputStream in, long expected) {
    CRC32 crc = new CRC32();
    return new BulkInputStream() {
      @Override
      protected int readSome(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        crc.update(into, offset, Math.max(0, count));
        if (count < 0 && crc.getValue() != expected) {
          throw new IOException("its checksum is wrong");
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  /** What Commons Compress reads a directory from. */
  private static final class Channel implements SeekableByteChannel {
    private final FSDataInputStream in;
    private final long size;
    private long position;
    private long bytesRead;

    /** What went wrong through no fault of the archive's. */
    private @Nullable IOException failure;

    Channel(FSDataInputStream in, long size) {
      this.in = in;
      this.size = size;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
      if (position >= size) {
        return -1;
      }
      byte[] bytes = new byte[(int) Math.min(into.remaining(), size - position)];
      bytesRead += bytes.length;
      try {
        if (bytesRead > MOST_DIRECTORY_BYTES) {
          throw new DataException(
              "The zip archive's directory is over 16 MiB, which is some 100,000 files. Unpack it first.");
        }
        in.seek(position);
        in.readFully(bytes);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
      into.put(bytes);
      position += bytes.length;
      return bytes.length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long other) throws IOException {
      if (other < 0) {
        throw new EOFException();
      }
      position = other;
      return this;
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {
      // The stream is the caller's.
    }
  }
}
