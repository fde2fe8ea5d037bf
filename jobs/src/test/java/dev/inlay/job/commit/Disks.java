package dev.inlay.job.commit;

import dev.inlay.internal.fs.Store;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Two file systems on the local disk, which tell a {@link Watcher} before each change. */
final class Disks {
  interface Watcher {
    /** Throws if the caller is dead. */
    void beforeCall();

    void beforeChange();

    /** Says that a rename has copied and has yet to delete, or that it has ended. */
    void setHalfway(boolean halfway);
  }

  static final String LOCAL = "file";
  static final String COPYING = "copying";

  static final ThreadLocal<Watcher> WATCHER = new ThreadLocal<>();

  private Disks() {}

  static Configuration configuration() {
    Configuration conf = new Configuration(/* loadDefaults= */ false);
    conf.set("fs.file.impl", Local.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set("fs.copying.impl", Copying.class.getName());
    conf.setBoolean(Store.SYNC_KEY, false);
    return conf;
  }

  private static java.nio.file.Path reach(Path path) {
    if (WATCHER.get() != null) {
      WATCHER.get().beforeCall();
    }
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  private static java.nio.file.Path change(Path path) {
    if (WATCHER.get() != null) {
      WATCHER.get().beforeChange();
    }
    return reach(path);
  }

  /**
   * The real thing. Store changes local files through the JDK, after asking here where they are.
   */
  public static class Local extends RawLocalFileSystem {
    private static final Set<String> CHANGES = Set.of("write", "makeFolder", "tryDeleteEmpty");

    private boolean inRename;

    @Override
    public File pathToFile(Path path) {
      String caller =
          StackWalker.getInstance()
              .walk(callers -> callers.skip(2).findFirst())
              .filter(frame -> frame.getClassName().equals(Store.class.getName()))
              .map(StackWalker.StackFrame::getMethodName)
              .orElse("");
      // A rename asks twice, and is one step.
      inRename = caller.equals("rename") && !inRename;
      return (inRename || CHANGES.contains(caller) ? change(path) : reach(path)).toFile();
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      change(path);
      return super.delete(path, recursive);
    }
  }

  /**
   * It has no locks. A rename refuses a name that is taken, and copies and deletes file by file.
   */
  public static final class Copying extends FilterFileSystem {
    private static final URI ROOT = URI.create(COPYING + ":///");

    public Copying() {
      super(
          new RawLocalFileSystem() {
            @Override
            public URI getUri() {
              return ROOT;
            }

            @Override
            public File pathToFile(Path path) {
              return reach(path).toFile();
            }
          });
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
      Files.createDirectories(change(path).getParent());
      return new FSDataOutputStream(Files.newOutputStream(reach(path)), null);
    }

    @Override
    public boolean mkdirs(Path folder) throws IOException {
      return Files.isDirectory(Files.createDirectories(change(folder)));
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      java.nio.file.Path copy = change(to);
      if (!exists(from) || exists(to) || !exists(to.getParent())) {
        return false;
      }
      Files.copy(reach(from), copy);
      setHalfway(true);
      if (Files.isDirectory(copy)) {
        for (FileStatus entry : listStatus(from)) {
          rename(entry.getPath(), new Path(to, entry.getPath().getName()));
        }
      }
      setHalfway(true);
      boolean deleted = delete(from, true);
      setHalfway(false);
      return deleted;
    }

    private static void setHalfway(boolean halfway) {
      if (WATCHER.get() != null) {
        WATCHER.get().setHalfway(halfway);
      }
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      change(path);
      return super.delete(path, recursive);
    }
  }
}
