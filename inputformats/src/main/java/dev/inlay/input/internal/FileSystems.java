package dev.inlay.input.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** File systems without the costs that Hadoop adds to the local one. */
public final class FileSystems {
  private FileSystems() {}

  /**
   * A path's file system. The local one ignores .crc files, which go stale when a file is edited.
   */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    return fs instanceof LocalFileSystem local ? local.getRawFileSystem() : fs;
  }

  /** Creates a file and its folders. Hadoop's local file system would fork chmod for each. */
  static OutputStream create(FileSystem fs, Path path) throws IOException {
    if (fs instanceof RawLocalFileSystem local) {
      java.nio.file.Path file = local.pathToFile(path).toPath();
      Files.createDirectories(file.getParent());
      return Files.newOutputStream(file);
    }
    return fs.create(path);
  }
}
