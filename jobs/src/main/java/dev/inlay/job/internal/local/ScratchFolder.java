package dev.inlay.job.internal.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.inlay.internal.fs.Store;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.Map;

/**
 * This process's own temporary folder, which goes when the process ends. The process holds a lock
 * inside it, so a folder whose lock is free was left by a killed process, and the next one clears
 * it.
 */
public final class ScratchFolder {
  static final String PREFIX = "inlay-scratch-";
  static final String LOCK = "lock";

  private static final Map<Path, ScratchFolder> BY_PARENT = new HashMap<>();

  private final Path path;

  /** A channel that is collected is closed, which frees its lock. */
  @SuppressWarnings("unused")
  private final FileChannel lock;

  private ScratchFolder(Path parent) throws IOException {
    path = Files.createTempDirectory(Files.createDirectories(parent), PREFIX);
    // The lock gets its name only once it is held, so nobody finds it free in between.
    Path unnamed = path.resolve("new");
    lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    lock.tryLock();
    Store.moveLocal(unnamed, path.resolve(LOCK));
  }

  static synchronized Path inside(Path parent) throws IOException {
    ScratchFolder folder = BY_PARENT.get(parent);
    if (folder == null) {
      folder = new ScratchFolder(parent);
      if (BY_PARENT.isEmpty()) {
        Runtime.getRuntime().addShutdownHook(new Thread(ScratchFolder::removeAll, "inlay-scratch"));
      }
      BY_PARENT.put(parent, folder);
      folder.clearAbandonedNeighbours(parent);
    }
    return folder.path;
  }

  /** For the end of the process: no job can run after this. */
  public static synchronized void removeAll() {
    BY_PARENT.values().forEach(folder -> remove(folder.path));
  }

  private void clearAbandonedNeighbours(Path parent) throws IOException {
    UserPrincipal user = Files.getOwner(path);
    try (DirectoryStream<Path> neighbours = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path neighbour : neighbours) {
        // Closing any channel to this process's own lock file would free the lock.
        if (!neighbour.equals(path) && isAbandoned(neighbour, user)) {
          remove(neighbour);
        }
      }
    }
  }

  private static boolean isAbandoned(Path folder, UserPrincipal user) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Files.getOwner(folder).equals(user)) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), WRITE)) {
        return channel.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException inUseOrGone) {
      return false;
    }
  }

  /** The lock goes last, so that whatever a kill leaves of the folder is still recognised. */
  private static void remove(Path folder) {
    File[] children = folder.toFile().listFiles((parent, name) -> !name.equals(LOCK));
    for (File child : children == null ? new File[0] : children) {
      deleteTree(child);
    }
    deleteTree(folder.toFile());
  }

  /** Does what it can, and follows no link: -libjars are linked into the folder. */
  private static void deleteTree(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      deleteTree(child);
    }
    file.delete();
  }
}
