package dev.inlay.internal.fs;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.fs.ftp.FtpFileSystem;
import dev.inlay.internal.text.PathText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * One file system, and the one place that knows how file systems differ. It neither reads nor
 * writes local {@code .crc} files, which go stale when a file is edited, and it removes those that
 * it would make stale.
 */
public final class Store {
  /** Whether files are forced to disk before a commit counts. */
  public static final String SYNC_KEY = "inlay.output.sync";

  /** A rename is a copy there, and a file appears whole when it is closed. */
  private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "gs", "oss", "cosn", "obs");

  private static final boolean HAS_INODES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  /** A folder is renamed in one step there. */
  private static final Set<String> RENAME_FOLDERS = Set.of("file", "hdfs", "webhdfs", "swebhdfs");

  /** A rename takes a file's place in one step there. WebHDFS and Azure delete the file first. */
  private static final Set<String> RENAME_OVER_FILES = Set.of("file", "hdfs");

  private final FileSystem given;
  private final FileSystem fs;
  private final Configuration conf;
  private final boolean hasChecksumFiles;

  private Store(FileSystem given, Configuration conf) {
    this.conf = conf;
    this.given = given;
    this.fs = given instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : given;
    this.hasChecksumFiles = given instanceof ChecksumFileSystem;
  }

  /** The file system of a path. */
  public static Store of(Path anywhere, Configuration conf) throws IOException {
    if (!canSeek(anywhere)) {
      FtpFileSystem.prepare(anywhere, conf);
    }
    return new Store(Connectors.fileSystem(anywhere, conf), conf);
  }

  /** As {@link #of}, but refuses a file system that Inlay only reads. */
  public static Store forOutput(Path output, Configuration conf) throws IOException {
    if (!canSeek(output)) {
      throw new UsageException(
          "%s cannot be an output: Inlay only reads from FTP. Write to a folder, and upload that."
              .formatted(PathText.of(output)));
    }
    return of(output, conf);
  }

  /** The path with its scheme and from its root. */
  public static Path qualify(Path path, Configuration conf) throws IOException {
    return of(path, conf).fs.makeQualified(path);
  }

  /** Whether a place in the file can be reached without fetching all that precedes it. */
  public static boolean canSeek(Path file) {
    return !FtpFileSystem.SCHEME.equals(file.toUri().getScheme());
  }

  /** A name in a qualified folder. Unlike Hadoop's constructor, this allows a colon in the name. */
  public static Path child(Path folder, String name) {
    URI uri = folder.toUri();
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + "/" + name);
  }

  /** Renames on this machine. Hadoop's local rename would fall back on copying. */
  public static void moveLocal(java.nio.file.Path from, java.nio.file.Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  public FileSystem fileSystem() {
    return fs;
  }

  public Configuration conf() {
    return conf;
  }

  /** Whether a rename is a copy, and a folder only a part of its files' names. */
  public boolean isObjectStore() {
    return OBJECT_STORES.contains(scheme());
  }

  /** Whether a folder is known to be renamed in one step. */
  public boolean renamesFolders() {
    return RENAME_FOLDERS.contains(scheme());
  }

  /** Whether {@link #replace} is known to take one step. */
  public boolean replacesAtomically() {
    return isObjectStore() || RENAME_OVER_FILES.contains(scheme());
  }

  private String scheme() {
    return fs.getUri().getScheme();
  }

  /** Whether a qualified path is on this file system, however it spells the server's port. */
  public boolean covers(Path path) {
    try {
      return scheme().equals(path.toUri().getScheme()) && fs.makeQualified(path) != null;
    } catch (IllegalArgumentException anotherServer) {
      return false;
    }
  }

  /** The file on this machine, or null if the file system is not the local one. */
  public java.nio.file.@Nullable Path local(Path path) {
    return fs instanceof RawLocalFileSystem raw ? raw.pathToFile(path).toPath() : null;
  }

  /** The full path, through symbolic links, so that a rename moves the folder and not a link. */
  public Path resolve(Path path) throws IOException {
    java.nio.file.Path file = local(fs.makeQualified(path));
    return fs.makeQualified(
        file != null && Files.exists(file)
            ? new Path(null, null, file.toRealPath().toString())
            : path);
  }

  /** Where a qualified path leads if it is itself a symbolic link; otherwise the path. */
  public Path followLink(Path path) throws IOException {
    java.nio.file.Path file = local(path);
    return file != null && Files.isSymbolicLink(file) ? resolve(path) : path;
  }

  public @Nullable FileStatus status(Path path) throws IOException {
    try {
      return fs.getFileStatus(path);
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  public boolean exists(Path path) throws IOException {
    return status(path) != null;
  }

  /** A folder's entries by name; none if it is not there. */
  public List<Path> list(Path folder) throws IOException {
    try {
      return Arrays.stream(fs.listStatus(folder)).map(FileStatus::getPath).sorted().toList();
    } catch (FileNotFoundException | NoSuchFileException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  /**
   * The input at a qualified path, if any. Local files are looked up through the JDK, which takes
   * one system call where Hadoop takes five.
   */
  public @Nullable Entry find(Path path) throws IOException {
    java.nio.file.Path file = local(path);
    if (file != null) {
      return file.toFile().exists() ? localEntry(path, file) : null;
    }
    FileStatus status = status(path);
    return status == null ? null : remoteEntry(path, status);
  }

  /** The inputs with wanted names in a qualified folder that exists, by name. */
  public List<Entry> entries(Path folder, Predicate<String> wanted) throws IOException {
    List<Entry> entries = new ArrayList<>();
    java.nio.file.Path directory = local(folder);
    if (directory != null) {
      String[] names = directory.toFile().list();
      if (names == null) {
        throw new IOException(PathText.of(folder) + " is a folder that cannot be read.");
      }
      for (String name : names) {
        if (wanted.test(name)) {
          entries.add(localEntry(child(folder, name), directory.resolve(name)));
        }
      }
    } else {
      for (FileStatus status : fs.listStatus(folder)) {
        String name = status.getPath().getName();
        if (wanted.test(name)) {
          entries.add(remoteEntry(child(folder, name), status));
        }
      }
    }
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  /** A stream that takes any position, if slowly where the file system cannot seek. */
  public FSDataInputStream open(Path file, long length) throws IOException {
    return Pulse.watch(
        canSeek(file)
            ? fs.open(file)
            : new FSDataInputStream(new SequentialFile(fs, file, length)));
  }

  /** Creates a file and its folders. Hadoop's local file system would fork chmod for each. */
  public OutputStream create(Path path) throws IOException {
    java.nio.file.Path file = local(path);
    return new NamedOutput(
        PathText.of(path),
        () -> {
          if (file == null) {
            return createRemote(path, /* overwrite= */ true);
          }
          Files.createDirectories(file.getParent());
          return Files.newOutputStream(file);
        });
  }

  /** Creates a job's data file, with the permissions that Hadoop is configured to give. */
  public OutputStream createData(Path path) throws IOException {
    return new NamedOutput(
        PathText.of(path),
        () ->
            local(path) != null
                ? given.create(path, false)
                : createRemote(path, /* overwrite= */ false));
  }

  /** HDFS can force a block to disk only while it is written. */
  private FSDataOutputStream createRemote(Path path, boolean overwrite) throws IOException {
    if (!scheme().equals("hdfs") || !syncs()) {
      return fs.create(path, overwrite);
    }
    EnumSet<CreateFlag> flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
    if (overwrite) {
      flags.add(CreateFlag.OVERWRITE);
    }
    int bufferBytes =
        conf.getInt(
            CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY,
            CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_DEFAULT);
    return fs.create(
        path,
        FsPermission.getFileDefault(),
        flags,
        bufferBytes,
        fs.getDefaultReplication(path),
        fs.getDefaultBlockSize(path),
        null);
  }

  /** Whether {@link #SYNC_KEY} is on. */
  public boolean syncs() {
    return ConfValues.get(conf, SYNC_KEY, ConfValues::flag).orElse(true);
  }

  /** Forces a local file, or a local folder's list of names, to disk. */
  public void sync(Path path) throws IOException {
    java.nio.file.Path file = local(path);
    if (file != null && syncs()) {
      force(file);
    }
  }

  /** As {@link #sync}, for several at once. */
  public void syncEach(Collection<Path> paths) throws IOException {
    Parallel.map(
        List.copyOf(paths),
        path -> {
          sync(path);
          return path;
        });
  }

  /** As {@link #sync}, for these and all that is below them. */
  public void syncAll(List<Path> paths) throws IOException {
    List<java.nio.file.Path> files = new ArrayList<>();
    for (Path path : syncs() ? paths : List.<Path>of()) {
      java.nio.file.Path root = local(path);
      if (root != null) {
        try (Stream<java.nio.file.Path> below = Files.walk(root)) {
          below.forEach(files::add);
        }
      }
    }
    // A journalling file system serves many waiting threads with one flush.
    Parallel.map(files, Store::force);
  }

  private static java.nio.file.Path force(java.nio.file.Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
      channel.force(true);
      return file;
    } catch (ClosedByInterruptException e) {
      throw new InterruptedIOException("Stopped while forcing " + file + " to disk.");
    } catch (IOException e) {
      // A folder may be writable and not readable, and some file systems force only files.
      if ((e instanceof AccessDeniedException || "Invalid argument".equals(e.getMessage()))
          && Files.isDirectory(file)) {
        return file;
      }
      throw new IOException(
          "%s cannot be forced to disk: %s. If its file system has no such call, set %s=false."
              .formatted(file, e.getMessage(), SYNC_KEY),
          e);
    }
  }

  /** When a file at any depth below a folder last changed; 0 if there is none. */
  public long latestChangeBelow(Path folder) throws IOException {
    long latest = 0;
    try {
      for (RemoteIterator<LocatedFileStatus> files = fs.listFiles(folder, true);
          files.hasNext(); ) {
        latest = Math.max(latest, files.next().getModificationTime());
      }
    } catch (FileNotFoundException cleared) {
      return latest;
    }
    return latest;
  }

  public void makeFolder(Path folder) throws IOException {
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

  public byte[] read(Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return in.readAllBytes();
    }
  }

  public boolean holds(Path file, byte[] content) throws IOException {
    return exists(file) && Arrays.equals(read(file), content);
  }

  /** Writes a file in a folder that exists. */
  public void write(Path path, byte[] content) throws IOException {
    java.nio.file.Path file = local(path);
    try (OutputStream out =
        file == null ? createRemote(path, /* overwrite= */ true) : Files.newOutputStream(file)) {
      writeOrAbort(out, content);
    } catch (IOException | FSError e) {
      throw NamedOutput.failure(PathText.of(path), e);
    }
  }

  /** Renames to a name that is free, in a folder that exists. */
  public void move(Path from, Path to) throws IOException {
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

  /**
   * Gives {@code to} the content of the small file {@code from}. Unless the file system {@link
   * #replacesAtomically}, a failure can leave no file there.
   */
  public void replace(Path from, Path to) throws IOException {
    byte[] content = read(from);
    try {
      if (isObjectStore()) {
        write(to, content);
      } else if (!replacesAtomically()) {
        delete(to);
        move(from, to);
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
  public void delete(Path path) throws IOException {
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
  public boolean tryDelete(Path path) {
    try {
      delete(path);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Deletes a folder only if it is empty. Says whether it is gone. */
  public boolean tryDeleteEmpty(Path folder) {
    try {
      java.nio.file.Path file = local(folder);
      // Hadoop's local delete looks first and then deletes recursively, which races.
      boolean deleted = file == null ? fs.delete(folder, false) : Files.deleteIfExists(file);
      return deleted || !exists(folder);
    } catch (IOException e) {
      return false;
    }
  }

  public void deleteChecksumsBelow(Path folder) throws IOException {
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
    deleteChecksum(from);
    deleteChecksum(to);
    java.nio.file.Path source = local(from);
    java.nio.file.Path destination = local(to);
    if (source == null || destination == null) {
      return fs.rename(from, to);
    }
    moveLocal(source, destination);
    return true;
  }

  private void deleteChecksum(Path file) throws IOException {
    Path folder = file.getParent();
    if (hasChecksumFiles && folder != null) {
      fs.delete(child(folder, "." + file.getName() + ".crc"), false);
    }
  }

  private static Entry localEntry(Path path, java.nio.file.Path file) throws IOException {
    BasicFileAttributes facts;
    Object inode;
    try {
      facts = Files.readAttributes(file, BasicFileAttributes.class);
      // Copying tools keep a file's time. The device is left out: on a shared disk each machine has
      // its own.
      inode = HAS_INODES ? Files.getAttribute(file, "unix:ino") : 0L;
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException(PathText.of(path) + " is gone, or is a link to nothing.");
    }
    if (facts.isOther()) {
      throw new DataException(
          PathText.of(path) + " is a pipe or a device. Save its content to a file first.");
    }
    return new Entry(
        path,
        path.getName(),
        facts.isDirectory(),
        facts.size(),
        facts.lastModifiedTime().toMillis(),
        31 * facts.lastModifiedTime().to(TimeUnit.MICROSECONDS) + (Long) inode);
  }

  private static Entry remoteEntry(Path path, FileStatus status) throws DataException {
    if (status.isFile() && status.getLen() < 0) {
      throw new DataException(
          PathText.of(path) + " does not tell its length. Save its content to a file first.");
    }
    // An object store's times are coarse, and may differ between a listing and a look-up.
    String tag = status instanceof EtagSource object ? object.getEtag() : null;
    return new Entry(
        path,
        path.getName(),
        status.isDirectory(),
        status.getLen(),
        status.getModificationTime(),
        tag == null || tag.isEmpty()
            ? status.getModificationTime()
            : tag.replace("\"", "").hashCode());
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
