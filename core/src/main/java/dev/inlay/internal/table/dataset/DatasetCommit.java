package dev.inlay.internal.table.dataset;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.index.Key;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.FolderCommit;
import dev.inlay.internal.table.FolderCommit.Arrival;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes staged partitions as a dataset, or into one. The caller has the lock. */
final class DatasetCommit {
  /** A resumed append comes soon after the killed one, and every reader parses this list. */
  private static final int REMEMBERED_APPENDS = 1000;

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
    Manifest manifest =
        manifest(List.of(), List.of(), 0, first, List.of()).withSchema(content.schema());
    List<Arrival> arrivals = partitions(first);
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
    Manifest joined =
        manifest(old.partitions(), List.of(), old.minPartitionIndex(), first, old.appendIds());
    // A dataset that padawan wrote keeps its own schema file as the authority.
    publish(old.schema().map(joined::withSchema).orElse(joined), first);
  }

  private void overwrite() throws IOException {
    Manifest old = DatasetLayout.readUnlessDamaged(target.folder());
    List<Partition> added = commit.isBaseCurrent() ? List.of() : addedSinceBase(old);
    if (old != null) {
      dataset.deleteLeftovers(old);
    }
    long first = dataset.nextNumber(old);
    List<Path> replaced = new ArrayList<>();
    Manifest manifest;
    if (commit.base() == null) {
      manifest = manifest(List.of(), added, first, first, List.of());
      replaced.addAll(ownRejects());
      replaced.add(target.child(Target.NAMED));
    } else {
      // The rejects stay, and so the range of numbers has to go on covering them.
      manifest =
          manifest(
              List.of(),
              added,
              old == null ? 0 : old.minPartitionIndex(),
              first,
              old == null ? List.of() : old.appendIds());
    }
    if (old != null) {
      old.partitions()
          .subList(0, old.partitions().size() - added.size())
          .forEach(partition -> replaced.add(target.child(partition.file())));
    }
    manifest = manifest.withSchema(content.schema());
    publish(manifest, first);
    try {
      dataset.updateSchemaFile(manifest);
    } catch (IOException e) {
      throw new CommitUnknownException(
          "%s has the new rows, but its %s is not yet the new one. The next write mends that. %s"
              .formatted(target, Manifest.SCHEMA_FILE, e.getMessage()),
          e);
    } finally {
      replaced.forEach(workspace::tryDiscard);
      dataset.tryDeleteLeftovers(manifest);
    }
  }

  private List<Path> ownRejects() throws IOException {
    return store.list(target.child(TableLayout.REJECTS)).stream()
        .filter(file -> Target.isOwnReject(file.getName()))
        .toList();
  }

  /**
   * The files that appends added while this write held all the older rows. Any other change is a
   * conflict.
   */
  private List<Partition> addedSinceBase(@Nullable Manifest now) throws CommitConflictException {
    TableSnapshot read = Objects.requireNonNull(commit.base()).rewritten();
    int keys = content.index().size();
    if (read == null
        || now == null
        || !content.schema().equals(now.schema().orElse(read.schema()))
        || now.indexColumns().size() < keys
        || !now.indexColumns().subList(0, keys).equals(content.index())
        || now.partitions().size() < read.files().size()) {
      throw commit.conflict();
    }
    List<Partition> added = new ArrayList<>();
    for (int i = 0; i < now.partitions().size(); i++) {
      Partition file = now.partitions().get(i);
      // Only a file that Inlay wrote has a checksum, and with it exact bounds and checked columns.
      if (i < read.files().size() ? !isSame(file, read.files().get(i)) : file.crc32c() == null) {
        throw commit.conflict();
      }
      if (i >= read.files().size()) {
        added.add(
            new Partition(
                file.file(),
                file.rows(),
                prefix(file.lower(), keys),
                prefix(file.upper(), keys),
                file.sorted(),
                file.bytes(),
                file.crc32c()));
      }
    }
    return added;
  }

  /** A rename that is a copy can fail after the copy, and leave both files. */
  private boolean mayHold(Path file, byte[] json) {
    try {
      return store.holds(file, json);
    } catch (IOException e) {
      return true;
    }
  }

  private static boolean isSame(Partition one, Partition other) {
    return one.file().equals(other.file())
        && Objects.equals(one.rows(), other.rows())
        && Objects.equals(one.crc32c(), other.crc32c());
  }

  private static @Nullable Key prefix(@Nullable Key bound, int size) {
    return bound == null ? null : bound.prefix(size);
  }

  /** Moves the files in, and then the manifest, which is the commit. */
  private void publish(Manifest manifest, long first) throws IOException {
    byte[] json = DatasetLayout.toBytes(manifest);
    Path file = target.child(Manifest.FILE);
    Path staged;
    try {
      staged = workspace.stageDurably("manifest", json);
      for (Arrival arrival : partitions(first)) {
        workspace.move(arrival.source(), target.child(arrival.path()));
      }
      if (!content.rejects().isEmpty()) {
        moveRejects(target.child(TableLayout.REJECTS), first);
      }
      store.sync(target.path());
      if (!store.replacesAtomically()) {
        workspace.move(file, target.child(Manifest.PREVIOUS_FILE));
      }
      workspace.checkOwned();
    } catch (IOException e) {
      throw takeBack(first, e);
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
      throw takeBack(first, e);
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
  private IOException takeBack(long first, IOException failure) {
    try {
      workspace.checkOwned();
      dataset.restoreManifest();
      for (Arrival arrival : partitions(first)) {
        workspace.discard(target.child(arrival.path()));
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

  /** The new partitions, numbered from {@code first}, between others that stay. */
  private Manifest manifest(
      List<Partition> before,
      List<Partition> after,
      long min,
      long first,
      List<String> earlierAppends) {
    List<Partition> partitions = new ArrayList<>(before);
    long number = first;
    for (StagedPartition staged : content.partitions()) {
      partitions.add(staged.partition().withFile(PartNames.partition(number++)));
    }
    partitions.addAll(after);
    // Rejects with no rows beside them still need a number of their own.
    long last = Math.max(number - 1, content.rejects().isEmpty() ? -1 : first);
    List<String> appends =
        Stream.concat(earlierAppends.stream(), Stream.ofNullable(commit.id())).toList();
    return Manifest.of(content.index(), partitions)
        .withPartitionIndexes(min, last)
        .withAppendIds(
            appends.subList(Math.max(0, appends.size() - REMEMBERED_APPENDS), appends.size()));
  }

  private List<Arrival> partitions(long first) {
    List<Arrival> arrivals = new ArrayList<>();
    for (StagedPartition staged : content.partitions()) {
      arrivals.add(new Arrival(staged.path(), PartNames.partition(first + arrivals.size())));
    }
    return arrivals;
  }

  private void moveRejects(Path folder, long first) throws IOException {
    store.makeFolder(folder);
    for (int i = 0; i < content.rejects().size(); i++) {
      workspace.move(content.rejects().get(i), new Path(folder, PartNames.rejects(first, i)));
    }
    store.sync(folder);
  }
}
