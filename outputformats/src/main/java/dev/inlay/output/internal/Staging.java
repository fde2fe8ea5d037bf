package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.tuple.Schema;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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

  private Staging(Store store, Target target, WriteMode mode) {
    this.store = store;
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
    return begin(conf, target, mode, Workspace.newId(), resume);
  }

  /** With an id from which other processes can {@link #find} the folder. */
  static Staging begin(Configuration conf, Path target, WriteMode mode, String id)
      throws IOException {
    return begin(conf, target, mode, id, /* resume= */ false);
  }

  private static Staging begin(
      Configuration conf, Path target, WriteMode mode, String id, boolean resume)
      throws IOException {
    Store store = Store.forOutput(target, conf);
    Staging staging = new Staging(store, new Target(store, target), mode);
    try {
      staging.open(id, resume);
      return staging;
    } catch (IOException | RuntimeException e) {
      staging.close();
      throw e;
    }
  }

  /** The {@link #folder} of the write that was begun with this id. */
  static Path find(Store store, Target target, String id) throws IOException {
    Path inside = target.workspaceInside(id);
    return new Path(store.exists(inside) ? inside : target.workspaceBeside(id), SCRATCH);
  }

  /** An empty, hidden folder on the target's file system, for the writer to use as it likes. */
  public Path folder() {
    return workspace().path(SCRATCH);
  }

  /**
   * Moves the files into the dataset and then writes its manifest, waiting for any other writer
   * that is doing the same. Partitions of no rows are left out.
   *
   * @return the manifest of the whole dataset
   */
  public synchronized Manifest publishDataset(
      Schema schema,
      List<String> indexColumns,
      List<StagedPartition> inOrder,
      List<Path> rejectFiles)
      throws IOException {
    List<StagedPartition> filled =
        inOrder.stream().filter(file -> !Long.valueOf(0).equals(file.partition().rows())).toList();
    DatasetCommit commit =
        new DatasetCommit(
            store,
            target,
            workspace(),
            new DatasetCommit.Content(schema, indexColumns, filled, rejectFiles));
    try {
      Target.State state = lockToPublish();
      if (state != Target.State.DATASET) {
        return commit.create(state);
      }
      return mode == WriteMode.APPEND ? commit.append() : commit.overwrite();
    } finally {
      workspace().tryUnlock();
    }
  }

  /** Makes the output hold what this folder, at or inside {@link #folder}, holds. */
  public synchronized void publishFolder(Path stagedFolder) throws IOException {
    if (mode == WriteMode.APPEND) {
      throw new UsageException("Only a dataset takes --append.");
    }
    store.deleteChecksumsBelow(stagedFolder);
    List<FolderCommit.Entry> entries = FolderCommit.entriesOf(store, stagedFolder);
    try {
      Target.State state = lockToPublish();
      new FolderCommit(store, target, workspace()).publish(entries, state);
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

  private Target.State lockToPublish() throws IOException {
    Target.State state = lock();
    giveUpResuming();
    return state;
  }

  private Target.State lock() throws IOException {
    workspace().lock();
    return target.check(mode);
  }

  private void open(String id, boolean resume) throws IOException {
    Path inside = target.workspaceInside(id);
    Path beside = target.workspaceBeside(id);
    boolean absent = checkUnlessChanging() == Target.State.ABSENT;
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
    workspace = Workspace.open(store, target, absent ? beside : inside);
    store.makeFolder(folder());
    if (resume) {
      workspace.inherit(SCRATCH + "/" + KEPT);
    }
    if (workspace.clearDead()) {
      repair();
    }
  }

  /** Another writer may be filling the folder, so a refusal is made only on a second look. */
  private Target.State checkUnlessChanging() throws IOException {
    try {
      return target.check(mode);
    } catch (UsageException | FileNotFoundException e) {
      return target.check(mode);
    }
  }

  /** Finishes or takes back the commit of a writer that died in it. */
  private void repair() throws IOException {
    if (lock() == Target.State.DATASET && mode == WriteMode.APPEND) {
      DatasetFolder dataset = new DatasetFolder(store, target);
      Manifest manifest = dataset.manifest();
      dataset.updateSchemaFile(manifest, workspace());
      dataset.deleteLeftovers(manifest);
    }
    workspace().unlock();
  }
}
