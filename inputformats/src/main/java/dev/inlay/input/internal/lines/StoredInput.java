package dev.inlay.input.internal.lines;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** A file as it is stored, up to the length that it had when it was listed. */
final class StoredInput implements ByteInput {
  private final InputFile file;
  private final FSDataInputStream in;
  private long next;

  StoredInput(InputFile file, Configuration conf) throws IOException {
    this.file = file;
    this.in = file.open(conf);
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    if (position >= file.length()) {
      return -1;
    }
    if (position != next) {
      in.seek(position);
    }
    int count = in.read(into, offset, (int) Math.min(length, file.length() - position));
    if (count < 0) {
      throw new DataException(file + " has become shorter since the job started.");
    }
    next = position + count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
