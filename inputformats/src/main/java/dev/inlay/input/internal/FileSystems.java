package dev.inlay.input.internal;

import dev.inlay.input.internal.ftp.FtpFileSystem;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.fs.Connectors;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.internal.text.PathText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The one place that knows how the file systems of inputs differ. */
public final class FileSystems {
  private FileSystems() {}

  /**
   * A path's file system. The local one ignores .crc files, which go stale when a file is edited.
   */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    if (isFtp(path)) {
      FtpFileSystem.prepare(path, conf);
    }
    FileSystem fs = Connectors.fileSystem(path, conf);
    return fs instanceof LocalFileSystem local ? local.getRawFileSystem() : fs;
  }

  /** The path with its scheme and from its root. */
  public static Path qualify(Path path, Configuration conf) throws IOException {
    return of(path, conf).makeQualified(path);
  }

  /** Whether a place in the file can be reached without fetching all that precedes it. */
  public static boolean canSeek(InputFile file) {
    return !isFtp(file.path());
  }

  /** A stream that takes any position, if slowly where the file system cannot seek. */
  public static FSDataInputStream open(InputFile file, Configuration conf) throws IOException {
    FileSystem fs = of(file.path(), conf);
    return canSeek(file)
        ? fs.open(file.path())
        : new FSDataInputStream(new SequentialFile(fs, file));
  }

  private static boolean isFtp(Path path) {
    return FtpFileSystem.SCHEME.equals(path.toUri().getScheme());
  }

  /** Creates a file and its folders. Hadoop's local file system would fork chmod for each. */
  static OutputStream create(FileSystem fs, Path path) throws IOException {
    return new NamedOutput(PathText.of(path), () -> createUnnamed(fs, path));
  }

  private static OutputStream createUnnamed(FileSystem fs, Path path) throws IOException {
    if (fs instanceof RawLocalFileSystem local) {
      java.nio.file.Path file = local.pathToFile(path).toPath();
      Files.createDirectories(file.getParent());
      return Files.newOutputStream(file);
    }
    return fs.create(path);
  }
}
