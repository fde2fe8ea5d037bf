package dev.inlay.output.internal;

import dev.inlay.internal.fs.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Local files under another scheme, whose creates, renames and deletes fail on request. */
public final class FaultyFileSystem extends FilterFileSystem {
  enum Fault {
    /** The change throws and does not happen. */
    BEFORE,
    /** The change happens and then throws. */
    AFTER,
    /** Neither this change nor any later one happens, as when the writer is killed. */
    DEATH,
    /** The change happens, and then nothing works, not even looking. */
    OUTAGE
  }

  private interface Change<T> {
    T make() throws IOException;
  }

  private static final AtomicInteger countdown = new AtomicInteger();
  private static volatile Fault fault = Fault.BEFORE;
  private static volatile boolean armed;

  public FaultyFileSystem() {
    super(new Disk());
  }

  /** The scheme {@code s3a} makes a commit behave as on an object store. */
  static Configuration configuration() {
    Configuration conf = new Configuration();
    conf.setBoolean(Store.SYNC_KEY, false);
    for (String scheme : new String[] {"faulty", "s3a"}) {
      conf.set("fs." + scheme + ".impl", FaultyFileSystem.class.getName());
    }
    return conf;
  }

  /** Fails the change with this number, counting from 0. */
  static void arm(int change, Fault kind) {
    countdown.set(change);
    fault = kind;
    armed = true;
  }

  /** Says whether the fault was reached. */
  static boolean disarm() {
    armed = false;
    return countdown.get() < 0;
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    ((Disk) fs).uri = URI.create(name.getScheme() + ":///");
    fs.initialize(name, conf);
    fs.setWorkingDirectory(new Path(name.getScheme() + ":///"));
    setConf(conf);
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
    java.nio.file.Path file = java.nio.file.Path.of(path.toUri().getPath());
    if (!getUri().getScheme().equals("s3a")) {
      change(() -> Files.write(file, new byte[0]));
    }
    return new FSDataOutputStream(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            change(
                () ->
                    Files.write(
                        Files.createDirectories(file.getParent()).resolve(file), toByteArray()));
          }
        },
        null);
  }

  @Override
  public boolean mkdirs(Path folder) throws IOException {
    return change(() -> Files.createDirectories(java.nio.file.Path.of(folder.toUri().getPath())))
        != null;
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return change(() -> fs.rename(from, to));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return change(() -> fs.delete(path, recursive));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    checkReachable();
    return super.getFileStatus(path);
  }

  private static void checkReachable() throws IOException {
    if (armed && fault == Fault.OUTAGE && countdown.get() < 0) {
      throw new IOException("injected");
    }
  }

  private static <T> T change(Change<T> change) throws IOException {
    checkReachable();
    int left = armed ? countdown.getAndDecrement() : 1;
    if ((left == 0 && fault == Fault.BEFORE) || (left <= 0 && fault == Fault.DEATH)) {
      throw new IOException("injected");
    }
    T result = change.make();
    if (left == 0) {
      throw new IOException("injected");
    }
    return result;
  }

  private static final class Disk extends RawLocalFileSystem {
    URI uri;

    @Override
    public URI getUri() {
      return uri == null ? super.getUri() : uri;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus local = super.getFileStatus(path);
      // As S3A does, which has no folders to keep a time in.
      boolean timeless = local.isDirectory() && getUri().getScheme().equals("s3a");
      long modified = timeless ? System.currentTimeMillis() : local.getModificationTime();
      return new FileStatus(local.getLen(), local.isDirectory(), 1, 1, modified, local.getPath());
    }
  }
}
