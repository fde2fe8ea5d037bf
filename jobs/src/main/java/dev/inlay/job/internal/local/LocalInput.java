package dev.inlay.job.internal.local;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;

/** Reads a local file, without the store of statistics that Hadoop builds for each stream. */
final class LocalInput extends FSInputStream {
  /** The JDK allocates and copies through a native buffer as large as the read. */
  private static final int LONGEST_READ = 1 << 20;

  private final RandomAccessFile file;
  private final FileSystem.Statistics statistics;
  private long position;

  LocalInput(File file, FileSystem.Statistics statistics) throws IOException {
    this.file = new RandomAccessFile(file, "r");
    this.statistics = statistics;
  }

  @Override
  public synchronized void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException(FSExceptionMessages.NEGATIVE_SEEK);
    }
    file.seek(target);
    position = target;
  }

  @Override
  public synchronized long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public synchronized int available() throws IOException {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, file.length() - position));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
    int count = file.read(buffer, offset, Math.min(length, LONGEST_READ));
    if (count > 0) {
      position += count;
      statistics.incrementBytesRead(count);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
