package dev.inlay.internal.fs.ftp;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;

/** A transfer, which ends only when the server has confirmed it. It may be closed part-read. */
final class Download extends FSInputStream {
  private final Path file;
  private final Session session;
  private final InputStream data;
  private long position;
  private boolean confirmed;

  /** Takes over the session. */
  Download(Path file, Session session, InputStream data) {
    this.file = file;
    this.session = session;
    this.data = data;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (confirmed) {
      return -1;
    }
    try {
      int count = data.read(into, offset, length);
      if (count < 0) {
        data.close();
        session.finishTransfer();
        confirmed = true;
        session.close();
      }
      position += Math.max(0, count);
      return count;
    } catch (IOException e) {
      throw FtpFileSystem.failure(file, e);
    }
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void seek(long target) throws IOException {
    throw new IOException("An FTP transfer cannot seek.");
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    try (session) {
      data.close();
    }
  }
}
