package dev.inlay.job.internal.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A local file's status. Owner and permissions are seldom wanted, so they are read on demand. */
final class LocalStatus extends FileStatus {
  private static final long serialVersionUID = 1;

  /** What Hadoop reports for local files, and so their default split size. */
  private static final long BLOCK_SIZE = 32 << 20;

  LocalStatus(java.nio.file.Path file, BasicFileAttributes attributes) {
    super(
        attributes.size(),
        attributes.isDirectory(),
        1,
        BLOCK_SIZE,
        attributes.lastModifiedTime().toMillis(),
        attributes.lastAccessTime().toMillis(),
        null,
        null,
        null,
        new Path("file", null, file.toString()));
  }

  @Override
  public FsPermission getPermission() {
    return FsPermission.valueOf("-" + PosixFilePermissions.toString(posix().permissions()));
  }

  @Override
  public String getOwner() {
    return posix().owner().getName();
  }

  @Override
  public String getGroup() {
    return posix().group().getName();
  }

  private PosixFileAttributes posix() {
    try {
      return Files.readAttributes(
          java.nio.file.Path.of(getPath().toUri().getPath()), PosixFileAttributes.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
