package dev.inlay.internal.fs.ftp;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.ftp.FTPException;
import org.apache.hadoop.fs.ftp.FTPInputStream;

/**
 * A transfer that can be closed part-read. Hadoop's stream waits for the server to say that it has
 * sent everything, while the server waits for the stream to be read.
 */
final class Download extends FSInputStream {
  private final FTPInputStream in;
  private boolean ended;

  Download(FTPInputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = ended ? -1 : in.read(into, offset, length);
    if (count < 0 && !ended) {
      ended = true;
      try {
        in.close();
      } catch (FTPException e) {
        throw new IOException("The server broke off the transfer. " + e.getMessage() + ".", e);
      }
    }
    return count;
  }

  @Override
  public long getPos() throws IOException {
    return in.getPos();
  }

  @Override
  public void seek(long position) throws IOException {
    in.seek(position);
  }

  @Override
  public boolean seekToNewSource(long position) {
    return false;
  }

  @Override
  public void close() throws IOException {
    if (!ended) {
      ended = true;
      try (in) {
        hangUp();
      } catch (IOException | FTPException aborted) {
        // That is what was asked for, and servers answer it in many ways.
      }
    }
  }

  /** Closes the data connection, for which Hadoop has no call. */
  private void hangUp() throws IOException {
    try {
      Field data = FTPInputStream.class.getDeclaredField("wrappedStream");
      data.setAccessible(true);
      ((Closeable) data.get(in)).close();
    } catch (ReflectiveOperationException renamed) {
      in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
