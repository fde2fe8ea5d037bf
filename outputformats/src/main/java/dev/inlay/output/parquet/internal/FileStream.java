package dev.inlay.output.parquet.internal;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/**
 * Where parquet-java writes a file. It counts and checksums the bytes, and can hold the footer back
 * to add what parquet-java has no call for. It leaves the stream under it open.
 */
final class FileStream extends PositionOutputStream implements OutputFile {
  private static final int BUFFER_BYTES = 128 << 10;

  /** The footer's length and the magic number. */
  private static final int TRAILER_BYTES = 8;

  private final OutputStream out;
  private final ByteSink buffer = new ByteSink();
  private final CRC32C checksum = new CRC32C();
  private long drained;
  private boolean holding;

  FileStream(OutputStream out) {
    this.out = out;
  }

  @Override
  public long getPos() {
    return drained + buffer.size();
  }

  long checksum() {
    return checksum.getValue();
  }

  @Override
  public void write(int oneByte) {
    buffer.put(oneByte);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    // In slices, so that a huge page is not held once more.
    for (int done = 0; done < length; done += BUFFER_BYTES) {
      buffer.put(bytes, offset + done, Math.min(BUFFER_BYTES, length - done));
      if (buffer.size() >= BUFFER_BYTES && !holding) {
        drain();
      }
    }
  }

  /** Keeps everything from here on until {@link #finish}. */
  void hold() {
    holding = true;
  }

  /** Writes what was held, with its footer amended. */
  void finish(Consumer<FileMetaData> amend) throws IOException {
    int trailer = buffer.size() - TRAILER_BYTES;
    int length = Bytes.intLe(buffer.array(), trailer);
    int magic = Bytes.intLe(buffer.array(), trailer + Integer.BYTES);
    int start = trailer - length;
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(buffer.array(), start, length));
    amend.accept(footer);
    buffer.setSize(start);
    Util.writeFileMetaData(footer, this);
    buffer.putIntLe(buffer.size() - start);
    buffer.putIntLe(magic);
    drain();
  }

  private void drain() throws IOException {
    checksum.update(buffer.array(), 0, buffer.size());
    out.write(buffer.array(), 0, buffer.size());
    drained += buffer.size();
    buffer.clear();
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    return this;
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return this;
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
