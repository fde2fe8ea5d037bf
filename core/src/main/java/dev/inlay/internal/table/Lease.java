package dev.inlay.internal.table;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a folder's writer is alive: by a lock that the operating system drops when the process
 * dies, or, where there are no such locks, by a heartbeat.
 */
final class Lease implements Closeable {
  static final String SECONDS_KEY = "inlay.output.lease-seconds";

  private static final int DEFAULT_SECONDS = 300;
  private static final int BEATS_PER_LEASE = 10;
  private static final int MISSED_BEATS = 3;
  private static final String OWNER = "owner";
  private static final String HEARTBEAT = "heartbeat";

  /** Closing any channel to a file drops this process's lock on it, so these are not probed. */
  private static final Set<String> LOCKED_HERE = new HashSet<>();

  private final Store store;
  private final Path folder;
  private final long millis;
  private @Nullable FileChannel lock;
  private @Nullable ScheduledExecutorService heart;
  private boolean closed;

  Lease(Store store, Path folder) {
    this.store = store;
    this.folder = folder;
    this.millis = store.conf().getInt(SECONDS_KEY, DEFAULT_SECONDS) * 1000L;
    if (millis <= 0) {
      throw new UsageException(SECONDS_KEY + " must be at least 1.");
    }
  }

  /** The file whose loss tells a writer that it was taken for dead. */
  static Path owner(Path folder) {
    return new Path(folder, OWNER);
  }

  void take() throws IOException {
    Path claim = new Path(folder, "claim");
    store.write(claim, new byte[0]);
    if (!lock(claim)) {
      store.write(new Path(folder, HEARTBEAT), new byte[0]);
      startHeart();
    }
    store.move(claim, owner(folder));
  }

  /** Whether the writer of another folder may still be at work. */
  boolean isAlive(Path other) throws IOException {
    boolean owned = store.exists(owner(other));
    FileStatus beat = store.status(new Path(other, HEARTBEAT));
    java.nio.file.Path file = store.local(owner(other));
    if (owned && beat == null && file != null) {
      return isLocked(other, file);
    }
    if (beat == null && store.isObjectStore()) {
      // S3A gives every folder the current time.
      return now() - store.latestChangeBelow(other) < millis;
    }
    FileStatus sign = beat != null ? beat : store.status(other);
    return sign != null && now() - sign.getModificationTime() < millis;
  }

  /**
   * As the opposite of {@link #isAlive}, but it waits out a few heartbeats and not a whole lease.
   */
  boolean hasStopped(Path other) throws IOException {
    Path heartbeat = new Path(other, HEARTBEAT);
    FileStatus first = store.status(heartbeat);
    if (first == null || !isAlive(other)) {
      return !isAlive(other);
    }
    long silence = MISSED_BEATS * millis / BEATS_PER_LEASE;
    try {
      Thread.sleep(Math.max(0, Math.min(silence, first.getModificationTime() + silence - now())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for an earlier run to fall silent.");
    }
    FileStatus latest = store.status(heartbeat);
    return latest != null && latest.getModificationTime() == first.getModificationTime();
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (heart != null) {
      heart.shutdown();
    }
    if (lock != null) {
      synchronized (LOCKED_HERE) {
        LOCKED_HERE.remove(folder.getName());
        lock.close();
      }
    }
  }

  /** By the file system's clock where possible, since machines disagree. */
  private long now() throws IOException {
    FileStatus beat = store.status(new Path(folder, HEARTBEAT));
    return beat == null ? System.currentTimeMillis() : beat.getModificationTime();
  }

  private boolean lock(Path claim) throws IOException {
    java.nio.file.Path file = store.local(claim);
    if (file == null) {
      return false;
    }
    synchronized (LOCKED_HERE) {
      LOCKED_HERE.add(folder.getName());
      lock = FileChannel.open(file, StandardOpenOption.WRITE);
      try {
        return lock.tryLock() != null;
      } catch (IOException mountedWithoutLocks) {
        return false;
      }
    }
  }

  private static boolean isLocked(Path folder, java.nio.file.Path owner) throws IOException {
    synchronized (LOCKED_HERE) {
      if (LOCKED_HERE.contains(folder.getName())) {
        return true;
      }
      try (FileChannel channel = FileChannel.open(owner, StandardOpenOption.READ)) {
        return channel.tryLock(0, Long.MAX_VALUE, true) == null;
      } catch (OverlappingFileLockException | AccessDeniedException e) {
        return true;
      } catch (NoSuchFileException e) {
        return false;
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost lease shows when the writer commits.
  private void startHeart() {
    heart =
        Executors.newSingleThreadScheduledExecutor(
            task -> {
              Thread thread = new Thread(task, "inlay-lease");
              thread.setDaemon(true);
              return thread;
            });
    long period = millis / BEATS_PER_LEASE;
    heart.scheduleWithFixedDelay(this::tryBeat, period, period, TimeUnit.MILLISECONDS);
  }

  private synchronized boolean tryBeat() {
    try {
      if (!closed && store.exists(owner(folder))) {
        store.write(new Path(folder, HEARTBEAT), new byte[0]);
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
