package dev.inlay.remote;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Local files under another scheme, on a disk that fills up half-way through a chosen write. */
public final class FillingFileSystem extends FilterFileSystem {
  static final String SCHEME = "filling";
  static final String REASON = "No space left on device";

  private static final AtomicInteger writesLeft = new AtomicInteger(Integer.MAX_VALUE);

  public FillingFileSystem() {
    super(new Disk());
  }

  static void fillAfter(int writes) {
    writesLeft.set(writes);
  }

  /** Makes room again, and says whether any write had found none. */
  static boolean empty() {
    return writesLeft.getAndSet(Integer.MAX_VALUE) < 0;
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    mkdirs(path.getParent());
    return new FSDataOutputStream(new Filling(Files.newOutputStream(local(path))), null);
  }

  @Override
  public boolean mkdirs(Path folder) throws IOException {
    return Files.createDirectories(local(folder)) != null;
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  private static final class Filling extends OutputStream {
    private final OutputStream out;

    Filling(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (length > 0 && writesLeft.decrementAndGet() < 0) {
        out.write(bytes, offset, length / 2);
        throw new IOException(REASON);
      }
      out.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }

  private static final class Disk extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create(SCHEME + ":///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus local = super.getFileStatus(path);
      return new FileStatus(
          local.getLen(), local.isDirectory(), 1, 1, local.getModificationTime(), local.getPath());
    }
  }
}
