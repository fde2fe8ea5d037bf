package dev.inlay.internal.table.dataset;

import dev.inlay.error.CommitUnknownException;
import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.FolderCommit;
import dev.inlay.internal.table.FolderCommit.Entry;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes staged partitions as a dataset, or into one. The caller has the lock. */
final class DatasetCommit {

  private final Store store;
  private final Target target;
  private final Workspace workspace;
  private final Content content;
  private final DatasetFolder dataset;

  private final Commit commit;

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
    commit.checkBase();
    if (commit.appends()) {
      append();
    } else {
      overwrite();
    }
  }

  /** Where there is no manifest yet. */
  private void create() throws IOException {
    Manifest manifest = manifest(List.of(), 0, 0).withSchema(content.schema());
    List<Entry> entries = partitionEntries(0);
    if (!content.rejects().isEmpty()) {
      Path rejects = workspace.path("rejects");
      moveRejects(rejects, 0);
      entries.add(new Entry(rejects, TableLayout.REJECTS));
    }
    Path schema = workspace.stage("schema", commit.schemas().emptyFile(content.schema()));
    entries.add(new Entry(schema, Manifest.SCHEMA_FILE));
    entries.add(
        new Entry(workspace.stage("manifest", DatasetLayout.toBytes(manifest)), Manifest.FILE));
    new FolderCommit(commit).publish(entries);
  }

  private void append() throws IOException {
    Manifest old = dataset.manifest();
    dataset.repair(old);
    long first = dataset.nextNumber(old);
    Manifest joined = manifest(old.partitions(), old.minPartitionIndex(), first);
    // A dataset that padawan wrote keeps its own schema file as the authority.
    Manifest manifest = old.schema().map(joined::withSchema).orElse(joined);
    commit(manifest, first);
  }

  private void overwrite() throws IOException {
    Manifest old = readUnlessDamaged();
    if (old != null) {
      dataset.deleteLeftovers(old);
    }
    long first = dataset.nextNumber(old);
    Manifest manifest = manifest(List.of(), first, first).withSchema(content.schema());
    List<Path> replaced = new ArrayList<>(store.list(target.child(TableLayout.REJECTS)));
    replaced.add(target.child(Target.NAMED));
    if (old != null) {
      old.partitions().forEach(partition -> replaced.add(target.child(partition.file())));
    }
    commit(manifest, first);
    try {
      dataset.updateSchemaFile(manifest);
    } catch (IOException e) {
      throw new CommitUnknownException(
          "%s has the new rows, but its %s is still the old one. Overwrite it again. %s"
              .formatted(target, Manifest.SCHEMA_FILE, e.getMessage()),
          e);
    } finally {
      replaced.forEach(store::tryDelete);
      dataset.tryDeleteLeftovers(manifest);
    }
  }

  /** Nothing that a damaged manifest lists is trusted, so nothing is deleted on its word. */
  private @Nullable Manifest readUnlessDamaged() throws IOException {
    try {
      return dataset.manifest();
    } catch (DataException e) {
      return null;
    }
  }

  private void commit(Manifest manifest, long first) throws IOException {
    byte[] json = DatasetLayout.toBytes(manifest);
    Path file = target.child(Manifest.FILE);
    try {
      Path staged = workspace.stage("manifest", json);
      for (Entry entry : partitionEntries(first)) {
        workspace.checkOwned();
        store.move(entry.source(), target.child(entry.name()));
      }
      if (!content.rejects().isEmpty()) {
        moveRejects(target.child(TableLayout.REJECTS), first);
      }
      workspace.checkOwned();
      store.replace(staged, file);
    } catch (IOException e) {
      if (!hasLanded(file, json, e)) {
        workspace.checkOwned();
        dataset.tryDeleteNumbered(number -> number >= first);
        throw e;
      }
    }
  }

  /**
   * Looks before anything is cleaned up. If looking fails too, the files stay: they may be listed.
   */
  private boolean hasLanded(Path file, byte[] json, IOException failure)
      throws CommitUnknownException {
    try {
      return store.holds(file, json);
    } catch (IOException e) {
      failure.addSuppressed(e);
      throw new CommitUnknownException(
          "It is not known whether the write to %s landed: %s"
              .formatted(target, failure.getMessage()),
          failure);
    }
  }

  private Manifest manifest(List<Partition> kept, long min, long first) {
    List<Partition> partitions = new ArrayList<>(kept);
    long number = first;
    for (StagedPartition staged : content.partitions()) {
      partitions.add(staged.partition().withFile(PartNames.partition(number++)));
    }
    // Rejects with no rows beside them still need a number of their own.
    long last = Math.max(number - 1, content.rejects().isEmpty() ? -1 : first);
    return Manifest.of(content.index(), partitions).withPartitionIndexes(min, last);
  }

  private List<Entry> partitionEntries(long first) {
    List<Entry> entries = new ArrayList<>();
    for (StagedPartition staged : content.partitions()) {
      entries.add(new Entry(staged.path(), PartNames.partition(first + entries.size())));
    }
    return entries;
  }

  private void moveRejects(Path folder, long first) throws IOException {
    store.makeFolder(folder);
    for (int i = 0; i < content.rejects().size(); i++) {
      store.move(content.rejects().get(i), new Path(folder, PartNames.rejects(first, i)));
    }
  }
}
