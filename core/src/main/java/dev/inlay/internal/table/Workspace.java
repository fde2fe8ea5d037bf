package dev.inlay.internal.table;

import dev.inlay.error.CommitConflictException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.fs.Path;

/**
 * One writer's hidden folder, and through it the lock on the target.
 *
 * <p>A writer takes the lock by raising a flag in its own folder and then finding no flag in any
 * other live writer's. That needs no exclusive create, so it holds on object stores too. Clearing a
 * dead writer's folder drops its lock, and leaves it nothing to publish should it wake.
 */
public final class Workspace implements Closeable {
  private static final String FLAG = "committing";
  private static final String PUBLISHING = "publishing";
  private static final int LONGEST_PAUSE_MILLIS = 2000;

  private final Store store;
  private final Target target;
  private final Path folder;
  private final Lease lease;

  private Workspace(Target target, Path folder) {
    this.store = target.store();
    this.target = target;
    this.folder = folder;
    this.lease = new Lease(store, folder);
  }

  public static Workspace open(Target target, Path folder) throws IOException {
    Workspace workspace = new Workspace(target, folder);
    try {
      target.store().makeFolder(folder);
      workspace.lease.take();
      return workspace;
    } catch (IOException | RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  public static String newId() {
    return Long.toHexString(ProcessHandle.current().pid())
        + "-"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  public Target target() {
    return target;
  }

  public Path path(String name) {
    return new Path(folder, name);
  }

  /** Writes a small file here, ready to be moved into the target. */
  public Path stage(String name, byte[] content) throws IOException {
    store.write(path(name), content);
    return path(name);
  }

  public void checkOwned() throws IOException {
    if (!store.exists(Lease.owner(folder))) {
      throw new CommitConflictException(
          ("Nothing was written to %s: another writer replaced it, or took this one for dead and"
                  + " cleared its work. If this job stalled, raise %s.")
              .formatted(target, Lease.SECONDS_KEY));
    }
  }

  /**
   * Moves what dead writers have in this subfolder into this writer's. One that died while it was
   * committing has already moved some of its files away, so it is passed over.
   */
  public void inherit(String subfolder) throws IOException {
    for (Path other : target.workspaces()) {
      Path theirs = new Path(other, subfolder);
      if (isThis(other)
          || !store.exists(theirs)
          || store.exists(new Path(other, PUBLISHING))
          || !lease.hasStopped(other)) {
        continue;
      }
      // First, so that a writer that was only stalled can no longer publish.
      store.delete(Lease.owner(other));
      if (!store.exists(path(subfolder))) {
        store.move(theirs, path(subfolder));
      }
      store.tryDelete(other);
    }
  }

  /** Says that staged files are about to be moved, and so are of no use to a later writer. */
  public void markPublishing() throws IOException {
    stage(PUBLISHING, new byte[0]);
  }

  /** Removes the folders of dead writers, and says whether there were any. */
  public boolean clearDead() throws IOException {
    boolean found = false;
    for (Path other : target.workspaces()) {
      if (!isThis(other) && !lease.isAlive(other)) {
        found = true;
        FolderCommit.undoHalfSwap(store, other, target.path());
        if (store.tryDelete(Lease.owner(other))) {
          store.tryDelete(other);
        }
      }
    }
    return found;
  }

  /** Waits until no other writer is committing. */
  public void lock() throws IOException {
    for (int pause = 20; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      checkOwned();
      raiseFlag();
      if (!isAnotherCommitting()) {
        return;
      }
      unlock();
      try {
        Thread.sleep(ThreadLocalRandom.current().nextInt(pause));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Stopped while waiting to write " + target + ".");
      }
    }
  }

  /** Keeps others out, for a writer that already has the lock through another folder. */
  void raiseFlag() throws IOException {
    stage(FLAG, new byte[0]);
  }

  public void unlock() throws IOException {
    store.delete(path(FLAG));
  }

  /** For after a commit, which must not be reported as failed. Closing unlocks too. */
  public void tryUnlock() {
    store.tryDelete(path(FLAG));
  }

  /** Gives up the lease and leaves the folder for the next writer to deal with. */
  void abandon() throws IOException {
    lease.close();
  }

  /** What cannot be deleted now is cleared by the next writer. */
  @Override
  public void close() throws IOException {
    lease.close();
    store.tryDelete(folder);
  }

  private boolean isThis(Path other) {
    return other.getName().equals(folder.getName());
  }

  private boolean isAnotherCommitting() throws IOException {
    for (Path other : target.workspaces()) {
      if (isThis(other) || !store.exists(new Path(other, FLAG))) {
        continue;
      }
      if (lease.isAlive(other) && store.exists(Lease.owner(other))) {
        return true;
      }
      FolderCommit.undoHalfSwap(store, other, target.path());
      // A writer without a heartbeat may only be stalled, so its work must go first.
      boolean cleared = store.tryDelete(Lease.owner(other)) && store.tryDelete(other);
      if (!cleared && store.local(other) == null) {
        throw new IOException(
            "%s, which a dead writer left, cannot be deleted.".formatted(PathText.of(other)));
      }
    }
    return false;
  }
}
