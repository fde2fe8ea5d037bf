package dev.inlay.internal.fs;

import dev.inlay.internal.text.PathText;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Any position in a file that can only be read from its start. A seek skips ahead or begins again,
 * and needs no disk. Positioned reads, which jump about, are served from a {@link LocalCopy}.
 */
final class SequentialFile extends FSInputStream {
  private static final int STEP_BYTES = 64 << 10;

  private final byte[] step = new byte[STEP_BYTES];
  private final FileSystem fs;
  private final Path file;
  private final long fileLength;
  private @Nullable InputStream in;
  private @Nullable LocalCopy copy;
  private long received;
  private long position;

  SequentialFile(FileSystem fs, Path file, long fileLength) {
    this.fs = fs;
    this.file = file;
    this.fileLength = fileLength;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = fetch(position, into, offset, length);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read(long from, byte[] into, int offset, int length) throws IOException {
    if (from >= fileLength) {
      return -1;
    }
    int count = (int) Math.min(length, fileLength - from);
    if (copy == null) {
      copy = new LocalCopy();
    }
    while (copy.size() < from + count) {
      copy.append(step, fetch(copy.size(), step, 0, STEP_BYTES));
    }
    copy.read(from, into, offset, count);
    return count;
  }

  private int fetch(long from, byte[] into, int offset, int length) throws IOException {
    if (length == 0 || from >= fileLength) {
      return length == 0 ? 0 : -1;
    }
    InputStream stream = in;
    if (stream == null || from < received) {
      if (stream != null) {
        stream.close();
      }
      // One read of this stream may fetch the whole file.
      in = stream = Pulse.watch(fs.open(file));
      received = 0;
    }
    while (received < from) {
      receive(stream, step, 0, (int) Math.min(STEP_BYTES, from - received));
    }
    return receive(stream, into, offset, (int) Math.min(length, fileLength - from));
  }

  /** A transfer that is cut looks like one that is done, so only the length tells them apart. */
  private int receive(InputStream stream, byte[] into, int offset, int length) throws IOException {
    int count = stream.readNBytes(into, offset, length);
    received += count;
    if (count < length || (received == fileLength && stream.read() >= 0)) {
      throw new IOException(
          ("%s was listed with %d bytes, but the server sent %s. The transfer was cut, or the file"
                  + " is changing, or it is a symbolic link: name its target instead.")
              .formatted(PathText.of(file), fileLength, count < length ? received : "more"));
    }
    return count;
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException("Cannot seek to byte " + target + ".");
    }
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    try (LocalCopy unused = copy) {
      if (in != null) {
        in.close();
      }
    }
  }
}
