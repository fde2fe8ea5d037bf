package dev.inlay.internal.table.dataset;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.FolderCommit;
import dev.inlay.internal.table.FolderCommit.Arrival;
import dev.inlay.internal.table.LoadRecord;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes staged partitions as a dataset, or into one. The caller has the lock. */
final class DatasetCommit {
  private final Commit commit;
  private final Workspace workspace;
  private final Target target;
  private final Store store;
  private final Content content;
  private final DatasetFolder dataset;

  DatasetCommit(Commit commit) {
    this.commit = commit;
    this.workspace = commit.workspace();
    this.target = workspace.target();
    this.store = target.store();
    this.content = commit.content();
    this.dataset = new DatasetFolder(workspace, commit.schemas());
  }

  void run() throws IOException {
    if (!(commit.found().layout() instanceof DatasetLayout)) {
      create();
      return;
    }
    dataset.restoreManifest();
    if (commit.appends()) {
      append();
    } else {
      overwrite();
    }
  }

  /** Where there is no manifest yet. */
  private void create() throws IOException {
    // A rewrite in place keeps the rejects, whose names may have numbers.
    long first = commit.base() == null ? 0 : dataset.nextNumber(null);
    NextManifest next = new NextManifest(commit, first);
    Manifest manifest = next.fresh(0);
    List<Arrival> arrivals = gatheredInFolders(arrivals(next, null, first));
    if (!content.rejects().isEmpty()) {
      Path rejects = workspace.path("rejects");
      moveRejects(rejects, first);
      arrivals.add(new Arrival(rejects, TableLayout.REJECTS));
    }
    Path schema = workspace.stageDurably("schema", commit.schemas().emptyFile(content.schema()));
    arrivals.add(new Arrival(schema, Manifest.SCHEMA_FILE));
    arrivals.add(
        new Arrival(
            workspace.stageDurably("manifest", DatasetLayout.toBytes(manifest)), Manifest.FILE));
    new FolderCommit(commit).publish(arrivals);
  }

  private void append() throws IOException {
    if (!commit.isBaseCurrent()) {
      throw commit.conflict();
    }
    Manifest old = dataset.manifest();
    dataset.repair(old);
    long first = dataset.nextNumber(old);
    NextManifest next = new NextManifest(commit, first);
    Manifest manifest = next.appending(old);
    publish(manifest, arrivals(next, old, first), first);
    if (content.amendment().evolves()) {
      updateSchemaFile(manifest, dropped(old, manifest));
    } else {
      dropped(old, manifest).forEach(dataset::tryDiscard);
    }
  }

  private void overwrite() throws IOException {
    Manifest old = DatasetLayout.readUnlessDamaged(target.folder());
    if (old != null) {
      dataset.deleteLeftovers(old);
    }
    long first = dataset.nextNumber(old);
    NextManifest next = new NextManifest(commit, first);
    Manifest manifest = commit.base() == null ? next.fresh(first) : next.rewriting(old);
    List<Path> replaced = new ArrayList<>();
    if (commit.base() == null) {
      replaced.addAll(ownRejects());
      replaced.add(target.child(Target.NAMED));
    }
    if (old != null) {
      replaced.addAll(dropped(old, manifest));
    }
    publish(manifest, arrivals(next, null, first), first);
    updateSchemaFile(manifest, replaced);
  }

  /** For after the commit. It also deletes the files that were replaced. */
  private void updateSchemaFile(Manifest manifest, List<Path> replaced)
      throws CommitUnknownException {
    try {
      dataset.updateSchemaFile(manifest);
    } catch (IOException e) {
      throw new CommitUnknownException(
          "%s has the new rows, but its %s is not yet the new one. The next write mends that. %s"
              .formatted(target, Manifest.SCHEMA_FILE, e.getMessage()),
          e);
    } finally {
      replaced.forEach(dataset::tryDiscard);
      dataset.tryDeleteLeftovers(manifest);
    }
  }

  private List<Path> dropped(Manifest old, Manifest next) {
    Set<String> names = DatasetFolder.listedIn(old);
    names.removeAll(DatasetFolder.listedIn(next));
    return names.stream().map(target::child).toList();
  }

  private List<Path> ownRejects() throws IOException {
    return store.list(target.child(TableLayout.REJECTS)).stream()
        .filter(file -> Target.isOwnReject(file.getName()))
        .toList();
  }

  /** A rename that is a copy can fail after the copy, and leave both files. */
  private boolean mayHold(Path file, byte[] json) {
    try {
      return store.holds(file, json);
    } catch (IOException e) {
      return true;
    }
  }

  /** Moves the files in, and then the manifest, which is the commit. */
  private void publish(Manifest manifest, List<Arrival> arrivals, long first) throws IOException {
    byte[] json = DatasetLayout.toBytes(manifest);
    Path file = target.child(Manifest.FILE);
    Path staged;
    try {
      staged = workspace.stageDurably("manifest", json);
      Set<Path> folders = new LinkedHashSet<>();
      for (Arrival arrival : arrivals) {
        Path place = target.child(arrival.path());
        makeFolders(place.getParent(), target.path(), folders);
        workspace.move(arrival.source(), place);
      }
      store.syncEach(folders);
      if (!content.rejects().isEmpty()) {
        moveRejects(target.child(TableLayout.REJECTS), first);
      }
      store.sync(target.path());
      if (!store.replacesAtomically()) {
        workspace.move(file, target.child(Manifest.PREVIOUS_FILE));
      }
      workspace.checkOwned();
    } catch (IOException e) {
      throw takeBack(arrivals, first, e);
    }
    try {
      if (store.replacesAtomically()) {
        store.replace(staged, file);
      } else {
        store.move(staged, file);
        // If the source was cleared, a move that did nothing looks like one that worked.
        workspace.checkOwned();
      }
    } catch (IOException e) {
      // An upload cannot be called back, and may yet arrive. Files that may be listed have to stay.
      if (store.isObjectStore() || !workspace.withdraw(staged) || mayHold(file, json)) {
        throw commit.unknown(e);
      }
      throw takeBack(arrivals, first, e);
    }
    commit.makeDurable(target.path());
    if (!store.replacesAtomically()) {
      workspace.tryDiscard(target.child(Manifest.PREVIOUS_FILE));
    }
  }

  /**
   * Undoes a commit that certainly did not land, and returns what to throw. The next writer clears
   * what stays.
   */
  private IOException takeBack(List<Arrival> arrivals, long first, IOException failure) {
    try {
      workspace.checkOwned();
      dataset.restoreManifest();
      for (Arrival arrival : arrivals) {
        dataset.discard(target.child(arrival.path()));
      }
      for (int i = 0; i < content.rejects().size(); i++) {
        workspace.discard(new Path(target.child(TableLayout.REJECTS), PartNames.rejects(first, i)));
      }
      store.tryDeleteEmpty(target.child(TableLayout.REJECTS));
    } catch (CommitConflictException takenForDead) {
      return takenForDead;
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  /** The new partitions, and the load record if it grows. */
  private List<Arrival> arrivals(NextManifest next, @Nullable Manifest old, long first)
      throws IOException {
    List<Arrival> arrivals = new ArrayList<>();
    for (StagedPartition staged : content.partitions()) {
      arrivals.add(new Arrival(staged.path(), next.added().get(arrivals.size()).file()));
    }
    LoadRecord.Addition loaded = content.amendment().loaded();
    if (loaded != null) {
      Path staged = workspace.path("loaded");
      workspace.checkOwned();
      if (!loaded.write(
          store, old == null ? null : DatasetLayout.loadRecord(target.folder(), old), staged)) {
        throw commit.conflict();
      }
      arrivals.add(new Arrival(staged, PartNames.loadRecord(first)));
    }
    return arrivals;
  }

  /** Moves files that belong in partition folders into such, which then arrive whole. */
  private List<Arrival> gatheredInFolders(List<Arrival> arrivals) throws IOException {
    Path root = workspace.path("folders");
    Set<Path> folders = new LinkedHashSet<>();
    Set<Arrival> gathered = new LinkedHashSet<>();
    for (Arrival arrival : arrivals) {
      int slash = arrival.path().indexOf('/');
      if (slash < 0) {
        gathered.add(arrival);
      } else {
        Path place = Store.child(root, arrival.path());
        makeFolders(place.getParent(), root, folders);
        store.move(arrival.source(), place);
        String top = arrival.path().substring(0, slash);
        gathered.add(new Arrival(Store.child(root, top), top));
      }
    }
    store.syncEach(folders);
    return new ArrayList<>(gathered);
  }

  /**
   * Makes a folder below a root, unless it is among those made, and adds it and its parents to
   * them.
   */
  private void makeFolders(Path folder, Path root, Set<Path> made) throws IOException {
    if (!folder.equals(root) && !made.contains(folder)) {
      workspace.checkOwned();
      store.makeFolder(folder);
      for (Path each = folder; !each.equals(root); each = each.getParent()) {
        made.add(each);
      }
    }
  }

  private void moveRejects(Path folder, long first) throws IOException {
    store.makeFolder(folder);
    for (int i = 0; i < content.rejects().size(); i++) {
      workspace.move(content.rejects().get(i), new Path(folder, PartNames.rejects(first, i)));
    }
    store.sync(folder);
  }
}
