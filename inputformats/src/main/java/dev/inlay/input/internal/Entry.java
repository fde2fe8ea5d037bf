package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.text.PathText;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder. Local ones are looked up through the JDK, which takes one system call where
 * Hadoop takes five.
 */
record Entry(Path path, String name, boolean isFolder, long length) {
  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** What is at a qualified path, if anything. */
  static @Nullable Entry at(Path path, Configuration conf) throws IOException {
    FileSystem fs = FileSystems.of(path, conf);
    if (fs instanceof RawLocalFileSystem local) {
      File file = local.pathToFile(path);
      return file.exists() ? local(path, file.toPath()) : null;
    }
    try {
      return remote(path, fs.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  /** A folder's entries with wanted names, by name. */
  static List<Entry> in(Path folder, Predicate<String> wanted, Configuration conf)
      throws IOException {
    FileSystem fs = FileSystems.of(folder, conf);
    List<Entry> entries = new ArrayList<>();
    if (fs instanceof RawLocalFileSystem local) {
      File directory = local.pathToFile(folder);
      String[] names = directory.list();
      if (names == null) {
        throw new IOException(PathText.of(folder) + " is a folder that cannot be read.");
      }
      for (String name : names) {
        if (wanted.test(name)) {
          entries.add(local(child(folder, name), new File(directory, name).toPath()));
        }
      }
    } else {
      for (FileStatus status : fs.listStatus(folder)) {
        String name = status.getPath().getName();
        if (wanted.test(name)) {
          entries.add(remote(child(folder, name), status));
        }
      }
    }
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  /** Unlike Hadoop's constructor, this does not take a colon in the name for a scheme's end. */
  static Path child(Path folder, String name) {
    URI uri = folder.toUri();
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + "/" + name);
  }

  private static Entry local(Path path, java.nio.file.Path file) throws IOException {
    BasicFileAttributes facts;
    try {
      facts = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException(PathText.of(path) + " is gone, or is a link to nothing.");
    }
    if (facts.isOther()) {
      throw new DataException(
          PathText.of(path) + " is a pipe or a device. Save its content to a file first.");
    }
    return new Entry(path, path.getName(), facts.isDirectory(), facts.size());
  }

  private static Entry remote(Path path, FileStatus status) throws DataException {
    if (status.isFile() && status.getLen() < 0) {
      throw new DataException(
          PathText.of(path) + " does not tell its length. Save its content to a file first.");
    }
    return new Entry(path, path.getName(), status.isDirectory(), status.getLen());
  }
}
