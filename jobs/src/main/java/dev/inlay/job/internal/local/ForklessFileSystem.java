package dev.inlay.job.internal.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Makes system calls where Hadoop, without its native library, runs {@code chmod} and {@code ls}.
 * New files follow the process's umask, unless the caller asks for other permissions.
 */
final class ForklessFileSystem extends RawLocalFileSystem {
  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return new FSDataInputStream(
        new BufferedFSInputStream(new LocalInput(pathToFile(file), statistics), bufferSize));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    File file = pathToFile(path);
    Path parent = path.getParent();
    if (parent != null && !mkdirs(parent)) {
      throw new IOException("The folder " + file.getParent() + " cannot be made.");
    }
    // One step, so that of two processes that create the same file only one succeeds.
    if (!overwrite && !file.createNewFile()) {
      throw new FileAlreadyExistsException(file + " already exists.");
    }
    return new FSDataOutputStream(new LocalOutput(file, bufferSize), statistics);
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    FSDataOutputStream out = create(file, overwrite, bufferSize, replication, blockSize, progress);
    applyUnlessDefault(file, permission, FsPermission.getFileDefault());
    return out;
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    boolean made = folder.mkdir();
    if (made) {
      applyUnlessDefault(path, permission, FsPermission.getDirDefault());
    }
    return made;
  }

  private void applyUnlessDefault(Path path, @Nullable FsPermission asked, FsPermission usual)
      throws IOException {
    if (asked != null) {
      FsPermission umask = FsPermission.getUMask(getConf());
      FsPermission masked = asked.applyUMask(umask);
      if (!masked.equals(usual.applyUMask(umask))) {
        setPermission(path, masked);
      }
    }
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    String symbols =
        permission.getUserAction().SYMBOL
            + permission.getGroupAction().SYMBOL
            + permission.getOtherAction().SYMBOL;
    Files.setPosixFilePermissions(
        pathToFile(path).toPath(), PosixFilePermissions.fromString(symbols));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    try {
      return new LocalStatus(file, Files.readAttributes(file, BasicFileAttributes.class));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException missingOrBelowAFile) {
      throw new FileNotFoundException(file + " does not exist.");
    }
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus status = getFileStatus(path);
    if (!status.isDirectory()) {
      return new FileStatus[] {status};
    }
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> folder =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path entry : folder) {
        BasicFileAttributes attributes = listedAttributes(entry);
        if (attributes != null) {
          entries.add(new LocalStatus(entry, attributes));
        }
      }
    }
    return entries.toArray(FileStatus[]::new);
  }

  /** A broken link is listed, so that reading it fails aloud. An entry that just went is not. */
  private static @Nullable BasicFileAttributes listedAttributes(java.nio.file.Path entry)
      throws IOException {
    try {
      return Files.readAttributes(entry, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return Files.isSymbolicLink(entry)
          ? Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS)
          : null;
    }
  }
}
