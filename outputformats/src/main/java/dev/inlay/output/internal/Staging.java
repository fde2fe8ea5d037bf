package dev.inlay.output.internal;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Base;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.output.WriteMode;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One write to one output: a hidden folder to work in, and then one step that publishes the result.
 * Always close it; what was not published is then gone.
 */
public final class Staging implements Closeable {
  /** The folder inside {@link #folder} that a resuming write takes over from a dead one. */
  public static final String KEPT = "kept";

  private static final String SCRATCH = "scratch";

  private final Store store;
  private final Target target;
  private final WriteMode mode;
  private final List<Path> createdParents = new ArrayList<>();
  private @Nullable Workspace workspace;
  private boolean resumes;

  private Staging(Target target, WriteMode mode) {
    this.store = target.store();
    this.target = target;
    this.mode = mode;
  }

  /** Refuses an output that the mode does not allow for, and clears what dead writers left. */
  public static Staging begin(Configuration conf, Path target, WriteMode mode) throws IOException {
    return begin(conf, target, mode, /* resume= */ false);
  }

  /** With {@code resume}, what dead writers had in {@link #KEPT} is moved into this write's. */
  public static Staging begin(Configuration conf, Path target, WriteMode mode, boolean resume)
      throws IOException {
    return begin(new Target(target, conf), mode, resume);
  }

  public static Staging begin(Target target, WriteMode mode, boolean resume) throws IOException {
    return begin(target, mode, Workspace.newId(), resume);
  }

  /** With an id from which other processes can {@link #find} the folder. */
  static Staging begin(Configuration conf, Path target, WriteMode mode, String id)
      throws IOException {
    return begin(new Target(target, conf), mode, id, /* resume= */ false);
  }

  static Staging begin(Target target, WriteMode mode, String id, boolean resume)
      throws IOException {
    Staging staging = new Staging(target, mode);
    try {
      staging.open(id, resume);
      return staging;
    } catch (IOException | RuntimeException e) {
      staging.close();
      throw e;
    }
  }

  /** The {@link #folder} of the write that was begun with this id. */
  static Path find(Target target, String id) throws IOException {
    Path inside = target.workspaceInside(id);
    return new Path(target.store().exists(inside) ? inside : target.workspaceBeside(id), SCRATCH);
  }

  /** An empty, hidden folder on the target's file system, for the writer to use as it likes. */
  public Path folder() {
    return workspace().path(SCRATCH);
  }

  /** What the new rows have to agree with; null unless they are added to a table that exists. */
  public @Nullable AppendCheck appendCheck() throws IOException {
    return mode == WriteMode.APPEND ? AppendCheck.of(target, checkUnlessChanging(), mode) : null;
  }

  public Target target() {
    return target;
  }

  /** What the output holds now. */
  public Target.Found look() throws IOException {
    return checkUnlessChanging();
  }

  /**
   * Refuses now what the commit would: other people's files that cannot stay beside such a table.
   */
  public void checkRoomFor(TableLayout layout) throws IOException {
    target.checkRoomFor(layout, look());
  }

  /** Whether this write resumes an append that has landed. */
  public boolean hasLanded(String id) throws IOException {
    return resumes && hasLanded(look(), id);
  }

  private boolean hasLanded(Target.Found found, String id) throws IOException {
    if (found.layout() == null || !found.layout().hasAppend(target.folder(), id)) {
      return false;
    }
    // Its writer may have been killed before it did this.
    store.sync(target.path());
    return true;
  }

  /**
   * Commits content from inside {@link #folder}, after any other writer that is doing the same.
   *
   * @param base what the write read of the output; null if nothing
   * @param id the same for every run of one append, and for no other; null if there is none
   * @return false if there was nothing to do, because this write {@link #hasLanded}
   * @throws CommitConflictException if another writer got in the way
   * @throws CommitUnknownException if the commit may have landed
   */
  public synchronized boolean publish(Content content, @Nullable Base base, @Nullable String id)
      throws IOException {
    boolean appends = mode == WriteMode.APPEND;
    if (appends && !content.layout().takesAppends()) {
      throw new UsageException("Only a dataset takes WriteMode.APPEND.");
    }
    try {
      // Before the lock, as it may take long.
      store.syncAll(content.paths());
      for (Path created : createdParents) {
        store.sync(created.getParent());
      }
    } catch (IOException e) {
      workspace().checkOwned();
      throw e;
    }
    try {
      Target.Found found = lock();
      if (resumes && id != null && hasLanded(found, id)) {
        return false;
      }
      checkAgain(found, content);
      giveUpResuming();
      content
          .layout()
          .commit(new Commit(workspace(), found, content, appends, base, id, SchemaFile::of));
      return true;
    } finally {
      workspace().tryUnlock();
    }
  }

  /** Call this before moving files out of {@link #KEPT}, so that no later run counts on them. */
  public void giveUpResuming() throws IOException {
    if (store.exists(new Path(folder(), KEPT))) {
      workspace().markPublishing();
    }
  }

  /** May be called again, and from another thread, which then waits for a commit to end. */
  @Override
  public synchronized void close() throws IOException {
    // HDFS refuses the calls of an interrupted thread, which is how a job is stopped.
    boolean interrupted = Thread.interrupted();
    try {
      if (workspace != null) {
        workspace.close();
      }
      createdParents.forEach(store::tryDeleteEmpty);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Workspace workspace() {
    if (workspace == null) {
      throw new IllegalStateException("The write has not begun.");
    }
    return workspace;
  }

  /** The write was checked before it ran, so whatever disagrees now is another writer's doing. */
  private void checkAgain(Target.Found found, Content content) throws IOException {
    AppendCheck append = AppendCheck.of(target, found, mode);
    try {
      if (append != null) {
        Amendment.Merge merge = content.amendment().merge();
        append.check(
            merge != null && merge.evolves()
                ? Objects.requireNonNull(merge.basis().schema())
                : content.schema(),
            content.index(),
            content.partitionBy());
      }
    } catch (UsageException | DataException e) {
      throw new CommitConflictException(
          e.getMessage() + " Another writer changed it meanwhile.", e);
    }
  }

  /** Says what is at the target, or refuses it if the mode does not allow for it. */
  static Target.Found check(Target target, WriteMode mode) throws IOException {
    Target.Found found = target.look();
    if (found.state() == Target.State.FILE) {
      throw new UsageException(
          "The output %s is a file, which WriteMode.OVERWRITE does not replace. Name a folder."
              .formatted(target));
    }
    if (found.state() == Target.State.FOREIGN
        && target.store().exists(target.child("metadata/version-hint.text"))) {
      throw new UsageException(
          "The output %s is an Iceberg table, which is written only by an import with ImportJob.toIceberg()."
              .formatted(target));
    }
    if (found.state() == Target.State.FOREIGN) {
      throw new UsageException(
          ("The output %s already exists, and holds files that are not a dataset, an export or a"
                  + " catalog, so neither WriteMode.OVERWRITE nor WriteMode.APPEND will touch it. Name another"
                  + " folder.")
              .formatted(target));
    }
    TableLayout layout = found.layout();
    if (layout != null && mode == WriteMode.CREATE) {
      throw new UsageException(
          "The output %s already exists. Give WriteMode.OVERWRITE to replace it%s."
              .formatted(
                  target, layout.takesAppends() ? ", or WriteMode.APPEND to add to it" : ""));
    }
    if (layout != null && mode == WriteMode.APPEND && !layout.takesAppends()) {
      throw new UsageException(
          "The output %s is not a dataset, so WriteMode.APPEND cannot add to it. WriteMode.OVERWRITE replaces it."
              .formatted(target));
    }
    if (layout != null) {
      // Another program's parts would stay, and be read with the new rows.
      target.checkRoomFor(layout, found);
    }
    return found;
  }

  private Target.Found lock() throws IOException {
    workspace().lock();
    return check(target, mode);
  }

  private void open(String id, boolean resume) throws IOException {
    resumes = resume;
    // A malformed key is refused now, and not after the job.
    store.syncs();
    Path inside = target.workspaceInside(id);
    Path beside = target.workspaceBeside(id);
    boolean absent = checkUnlessChanging().state() == Target.State.ABSENT;
    for (Path parent = target.path().getParent();
        absent && parent != null && !store.exists(parent);
        parent = parent.getParent()) {
      createdParents.add(parent);
    }
    // A restarted application master comes back with the same id.
    store.delete(inside);
    if (absent || store.exists(beside)) {
      store.delete(beside);
    }
    workspace = Workspace.open(target, absent ? beside : inside);
    store.makeFolder(folder());
    if (resume) {
      workspace.inherit(SCRATCH + "/" + KEPT);
    }
    if (workspace.clearDead()) {
      repair();
    }
  }

  /** Another writer may be filling the folder, so a refusal is made only on a second look. */
  private Target.Found checkUnlessChanging() throws IOException {
    try {
      return check(target, mode);
    } catch (UsageException | FileNotFoundException e) {
      return check(target, mode);
    }
  }

  /** Finishes or takes back the commit of a writer that died in it. */
  private void repair() throws IOException {
    TableLayout layout = lock().layout();
    if (layout != null && mode == WriteMode.APPEND) {
      layout.repair(workspace(), SchemaFile::of);
    }
    workspace().unlock();
  }
}
