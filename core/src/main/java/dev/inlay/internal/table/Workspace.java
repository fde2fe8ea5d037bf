package dev.inlay.internal.table;

import dev.inlay.error.CommitConflictException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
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
  private static final String TRASH = "trash";
  private static final String PUBLISHING = "publishing";
  private static final int LONGEST_PAUSE_MILLIS = 2000;

  private final Store store;
  private final Target target;
  private final Path folder;
  private final Lease lease;
  private long discarded;
  private boolean abandoned;

  private Workspace(Target target, Path folder) {
    this.store = target.store();
    this.target = target;
    this.folder = folder;
    this.lease = new Lease(store, folder);
  }

  public static Workspace open(Target target, Path folder) throws IOException {
    Workspace workspace = new Workspace(target, folder);
    try {
      // A folder with no file in it counts as dead on an object store, which needs none made.
      if (!target.store().isObjectStore()) {
        target.store().makeFolder(workspace.path(TRASH));
      }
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

  /** As {@link #stage}, and forces the file to disk. */
  public Path stageDurably(String name, byte[] content) throws IOException {
    store.sync(stage(name, content));
    return path(name);
  }

  Path folder() {
    return folder;
  }

  /** Renames to or from this folder, unless this writer was taken for dead. */
  public void move(Path from, Path to) throws IOException {
    checkOwned();
    store.move(from, to);
  }

  /** As {@link #move}, for {@link Store#replace}. */
  public void replace(Path staged, Path to) throws IOException {
    checkOwned();
    store.replace(staged, to);
  }

  /**
   * Deletes from the target by way of this folder. A writer that stalls here and is taken for dead
   * then cannot delete a later writer's file of the same name, as the rename has nowhere to go.
   */
  public void discard(Path entry) throws IOException {
    if (store.isObjectStore()) {
      checkOwned();
      store.delete(entry);
    } else if (store.exists(entry)) {
      Path binned = new Path(path(TRASH), String.valueOf(discarded++));
      store.move(entry, binned);
      store.tryDelete(binned);
    }
  }

  /** For what does no harm by staying. Says whether it is gone. */
  public boolean tryDiscard(Path entry) {
    try {
      discard(entry);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * After a rename of a staged entry has failed, makes sure that it cannot happen late, as a call
   * that timed out may. False if it may have happened.
   */
  public boolean withdraw(Path staged) {
    try {
      Path withdrawn = path("withdrawn");
      store.move(staged, withdrawn);
      return store.exists(withdrawn);
    } catch (IOException e) {
      return false;
    }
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
      if (!store.exists(new Path(other, FLAG))) {
        store.tryDelete(other);
      }
    }
  }

  /** Says that staged files are about to be moved, and so are of no use to a later writer. */
  public void markPublishing() throws IOException {
    stage(PUBLISHING, new byte[0]);
  }

  /**
   * Removes the folders of dead writers, and says whether there were any. {@link #lock} removes
   * those that died with the lock.
   */
  public boolean clearDead() throws IOException {
    boolean found = false;
    for (Path other : target.workspaces()) {
      if (!isThis(other) && !lease.isAlive(other)) {
        found = true;
        if (store.tryDelete(Lease.owner(other)) && !store.exists(new Path(other, FLAG))) {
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
      stage(FLAG, new byte[0]);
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

  public void unlock() throws IOException {
    store.delete(path(FLAG));
  }

  /** For after a commit, which must not be reported as failed. Closing unlocks too. */
  public void tryUnlock() {
    if (!abandoned) {
      store.tryDelete(path(FLAG));
    }
  }

  /** Gives up the lease and leaves the folder for the next writer to deal with. */
  void abandon() {
    abandoned = true;
    store.tryDelete(Lease.owner(folder));
  }

  /** What cannot be deleted now is cleared by the next writer. */
  @Override
  public void close() throws IOException {
    lease.close();
    if (!abandoned) {
      store.tryDelete(folder);
    }
  }

  private boolean isThis(Path other) {
    return other.getName().equals(folder.getName());
  }

  /** If none is, this writer has the lock, and first clears up after those that died with it. */
  private boolean isAnotherCommitting() throws IOException {
    List<Path> dead = new ArrayList<>();
    for (Path other : target.workspaces()) {
      if (!isThis(other) && store.exists(new Path(other, FLAG))) {
        if (lease.isAlive(other) && store.exists(Lease.owner(other))) {
          return true;
        }
        dead.add(other);
      }
    }
    for (Path other : dead) {
      // A writer without a heartbeat may only be stalled, so it has to be stopped first.
      boolean stopped = store.tryDelete(Lease.owner(other));
      FillJournal.recover(target, other);
      if (!(stopped && store.tryDelete(other)) && store.local(other) == null) {
        throw new IOException(
            "%s, which a dead writer left, cannot be deleted.".formatted(PathText.of(other)));
      }
    }
    return false;
  }
}
