package dev.inlay.output.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Store;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.FolderCommit.Entry;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes staged partitions as a dataset, or into one. The caller has the lock. */
final class DatasetCommit {
  /** What a writer has to publish. */
  record Content(
      Schema schema, List<String> index, List<StagedPartition> partitions, List<Path> rejects) {}

  private final Store store;
  private final Target target;
  private final Workspace workspace;
  private final Content content;
  private final DatasetFolder dataset;

  DatasetCommit(Store store, Target target, Workspace workspace, Content content) {
    this.store = store;
    this.target = target;
    this.workspace = workspace;
    this.content = content;
    this.dataset = new DatasetFolder(store, target);
  }

  static byte[] toBytes(Manifest manifest) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    manifest.writeTo(json);
    return json.toByteArray();
  }

  /** Where there is no manifest yet. */
  Manifest create(Target.State state) throws IOException {
    Manifest manifest = manifest(List.of(), 0, 0).withSchema(content.schema());
    List<Entry> entries = partitionEntries(0);
    if (!content.rejects().isEmpty()) {
      Path rejects = workspace.path("rejects");
      moveRejects(rejects, 0);
      entries.add(new Entry(rejects, Target.REJECTS));
    }
    Path schema = workspace.stage("schema", SchemaFile.of(content.schema()));
    entries.add(new Entry(schema, Manifest.SCHEMA_FILE));
    entries.add(new Entry(workspace.stage("manifest", toBytes(manifest)), Manifest.FILE));
    new FolderCommit(store, target, workspace).publish(entries, state);
    return manifest;
  }

  Manifest append() throws IOException {
    Manifest old = dataset.manifest();
    dataset.checkAppend(old, content.schema(), content.index());
    dataset.updateSchemaFile(old, workspace);
    dataset.deleteLeftovers(old);
    long first = dataset.nextNumber(old);
    Manifest joined = manifest(old.partitions(), old.minPartitionIndex(), first);
    // A dataset that padawan wrote keeps its own schema file as the authority.
    Manifest manifest = old.schema().map(joined::withSchema).orElse(joined);
    commit(manifest, first);
    return manifest;
  }

  Manifest overwrite() throws IOException {
    Manifest old = readUnlessDamaged();
    if (old != null) {
      dataset.deleteLeftovers(old);
    }
    long first = dataset.nextNumber(old);
    Manifest manifest = manifest(List.of(), first, first).withSchema(content.schema());
    List<Path> replaced = new ArrayList<>(store.list(target.child(Target.REJECTS)));
    replaced.add(target.child(Target.NAMED));
    if (old != null) {
      old.partitions().forEach(partition -> replaced.add(target.child(partition.file())));
    }
    commit(manifest, first);
    try {
      dataset.updateSchemaFile(manifest, workspace);
    } catch (IOException e) {
      throw new IOException(
          "%s has the new rows, but its %s is still the old one. Overwrite it again. %s"
              .formatted(target, Manifest.SCHEMA_FILE, e.getMessage()),
          e);
    } finally {
      replaced.forEach(store::tryDelete);
      dataset.tryDeleteLeftovers(manifest);
    }
    return manifest;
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
    byte[] json = toBytes(manifest);
    Path file = target.child(Manifest.FILE);
    try {
      Path staged = workspace.stage("manifest", json);
      for (Entry entry : partitionEntries(first)) {
        workspace.checkOwned();
        store.move(entry.source(), target.child(entry.name()));
      }
      if (!content.rejects().isEmpty()) {
        moveRejects(target.child(Target.REJECTS), first);
      }
      workspace.checkOwned();
      store.replace(staged, file);
    } catch (IOException e) {
      // Look before cleaning up. If looking fails too, the files stay, as they may be listed.
      if (!store.holds(file, json)) {
        workspace.checkOwned();
        dataset.tryDeleteNumbered(number -> number >= first);
        throw e;
      }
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
