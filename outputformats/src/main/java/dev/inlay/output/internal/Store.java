package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Connectors;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.internal.text.PathText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * The file operations of a commit, and the one place that knows how file systems differ. It neither
 * reads nor writes local {@code .crc} files, and removes those that it would make stale.
 */
final class Store {
  /** A rename is a copy there, and a file appears whole when it is closed. */
  private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "gs", "oss", "cosn", "obs");

  private final FileSystem fs;
  private final Configuration conf;
  private final boolean hasChecksumFiles;

  Store(Configuration conf, Path anywhere) throws IOException {
    if ("ftp".equals(anywhere.toUri().getScheme())) {
      throw new UsageException(
          "%s cannot be an output: Inlay only reads from FTP. Write to a folder, and upload that."
              .formatted(PathText.of(anywhere)));
    }
    FileSystem given = Connectors.fileSystem(anywhere, conf);
    this.conf = conf;
    this.fs = given instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : given;
    this.hasChecksumFiles = given instanceof ChecksumFileSystem;
  }

  /** Unlike Hadoop's constructor, this takes a colon for part of the name. */
  static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  FileSystem fileSystem() {
    return fs;
  }

  Configuration conf() {
    return conf;
  }

  boolean renamesAtomically() {
    return !OBJECT_STORES.contains(fs.getUri().getScheme());
  }

  /** The file on this machine, or null if the file system is not the local one. */
  java.nio.file.@Nullable Path local(Path path) {
    return fs instanceof RawLocalFileSystem raw ? raw.pathToFile(path).toPath() : null;
  }

  /** The full path, through symbolic links, so that a rename moves the folder and not a link. */
  Path resolve(Path path) throws IOException {
    java.nio.file.Path file = local(fs.makeQualified(path));
    return fs.makeQualified(
        file != null && Files.exists(file)
            ? new Path(null, null, file.toRealPath().toString())
            : path);
  }

  @Nullable FileStatus status(Path path) throws IOException {
    try {
      return fs.getFileStatus(path);
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  boolean exists(Path path) throws IOException {
    return status(path) != null;
  }

  /** A folder's entries by name; none if it is not there. */
  List<Path> list(Path folder) throws IOException {
    try {
      return Arrays.stream(fs.listStatus(folder)).map(FileStatus::getPath).sorted().toList();
    } catch (FileNotFoundException | NoSuchFileException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  void makeFolder(Path folder) throws IOException {
    java.nio.file.Path file = local(folder);
    if (file != null) {
      makeLocalFolder(file);
    } else if (!fs.mkdirs(folder)) {
      throw new IOException("The folder %s cannot be made.".formatted(PathText.of(folder)));
    }
  }

  /** Unlike Hadoop's call, this tells why it failed. */
  private static void makeLocalFolder(java.nio.file.Path folder) throws IOException {
    try {
      Files.createDirectories(folder);
    } catch (FileSystemException e) {
      String reason = e instanceof AccessDeniedException ? "Permission denied" : e.getReason();
      throw new IOException(
          "The folder %s cannot be made%s.".formatted(folder, reason == null ? "" : ": " + reason),
          e);
    }
  }

  byte[] read(Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return in.readAllBytes();
    }
  }

  boolean holds(Path file, byte[] content) throws IOException {
    return exists(file) && Arrays.equals(read(file), content);
  }

  /** Writes a file in a folder that exists. */
  void write(Path path, byte[] content) throws IOException {
    java.nio.file.Path file = local(path);
    try (OutputStream out = file == null ? fs.create(path, true) : Files.newOutputStream(file)) {
      writeOrAbort(out, content);
    } catch (IOException | FSError e) {
      throw NamedOutput.failure(PathText.of(path), e);
    }
  }

  /** Renames to a name that is free, in a folder that exists. */
  void move(Path from, Path to) throws IOException {
    try {
      if (!rename(from, to)) {
        throw new IOException(
            "%s cannot be renamed to %s.".formatted(PathText.of(from), PathText.of(to)));
      }
    } catch (IOException e) {
      // A rename that threw may have happened.
      if (exists(from) || !exists(to)) {
        throw e;
      }
    }
  }

  /** Gives {@code to} the content of the small file {@code from}, in one step. */
  void replace(Path from, Path to) throws IOException {
    byte[] content = read(from);
    try {
      if (!renamesAtomically()) {
        write(to, content);
      } else if (!rename(from, to)) {
        // HDFS's plain rename refuses a name that is taken.
        FileContext.getFileContext(fs.getUri(), conf).rename(from, to, Options.Rename.OVERWRITE);
      }
    } catch (IOException e) {
      if (!holds(to, content)) {
        throw e;
      }
    }
  }

  /** Deletes a file or a whole folder, if it is there. */
  void delete(Path path) throws IOException {
    deleteChecksum(path);
    try {
      if (!fs.delete(path, true)) {
        throw new IOException("%s cannot be deleted.".formatted(PathText.of(path)));
      }
    } catch (IOException e) {
      if (exists(path)) {
        throw e;
      }
    }
  }

  /** For what does no harm by staying. Says whether it is gone. */
  boolean tryDelete(Path path) {
    try {
      delete(path);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Deletes a folder only if it is empty. Says whether it is gone. */
  boolean tryDeleteEmpty(Path folder) {
    try {
      java.nio.file.Path file = local(folder);
      // Hadoop's local delete looks first and then deletes recursively, which races.
      boolean deleted = file == null ? fs.delete(folder, false) : Files.deleteIfExists(file);
      return deleted || !exists(folder);
    } catch (IOException e) {
      return false;
    }
  }

  void deleteChecksumsBelow(Path folder) throws IOException {
    if (!hasChecksumFiles) {
      return;
    }
    for (FileStatus entry : fs.listStatus(folder)) {
      if (entry.isDirectory()) {
        deleteChecksumsBelow(entry.getPath());
      } else if (ChecksumFileSystem.isChecksumFile(entry.getPath())) {
        fs.delete(entry.getPath(), false);
      }
    }
  }

  private boolean rename(Path from, Path to) throws IOException {
    deleteChecksum(to);
    java.nio.file.Path source = local(from);
    java.nio.file.Path destination = local(to);
    if (source == null || destination == null) {
      return fs.rename(from, to);
    }
    // Hadoop's local rename falls back on copying.
    Files.move(source, destination, StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  private void deleteChecksum(Path file) throws IOException {
    Path folder = file.getParent();
    if (hasChecksumFiles && folder != null) {
      fs.delete(child(folder, "." + file.getName() + ".crc"), false);
    }
  }

  /** Closing an upload that failed half-way would publish that half. */
  private static void writeOrAbort(OutputStream out, byte[] content) throws IOException {
    try {
      out.write(content);
    } catch (IOException e) {
      if (out instanceof FSDataOutputStream upload
          && upload.hasCapability("fs.capability.outputstream.abortable")) {
        upload.abort();
      }
      throw e;
    }
  }
}
