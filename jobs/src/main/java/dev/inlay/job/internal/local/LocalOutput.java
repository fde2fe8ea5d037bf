package dev.inlay.job.internal.local;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/** Writes a local file. A full disk is an IOException that names it, where Hadoop has an Error. */
final class LocalOutput extends BufferedOutputStream implements Syncable, StreamCapabilities {
  private static final int SMALLEST_BUFFER = 64 << 10;

  LocalOutput(File file, int bufferSize) throws IOException {
    super(new NamedFile(file), Math.max(bufferSize, SMALLEST_BUFFER));
  }

  @Override
  public void hflush() throws IOException {
    flush();
  }

  @Override
  public void hsync() throws IOException {
    flush();
    ((FileOutputStream) out).getFD().sync();
  }

  @Override
  public boolean hasCapability(String capability) {
    return capability.equalsIgnoreCase(HSYNC);
  }

  private static final class NamedFile extends FileOutputStream {
    private final File file;

    NamedFile(File file) throws IOException {
      super(file);
      this.file = file;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        throw new IOException(file + " cannot be written: " + e.getMessage() + ".", e);
      }
    }
  }
}
