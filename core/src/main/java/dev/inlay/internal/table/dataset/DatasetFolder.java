package dev.inlay.internal.table.dataset;

import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.FolderNames;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A dataset that is already there, as a writer sees it. Changing it needs the lock. */
final class DatasetFolder {
  private final Store store;
  private final Target target;

  private final Workspace workspace;
  private final Commit.SchemaWriter schemas;

  DatasetFolder(Workspace workspace, Commit.SchemaWriter schemas) {
    this.workspace = workspace;
    this.schemas = schemas;
    this.target = workspace.target();
    this.store = target.store();
  }

  Manifest manifest() throws IOException {
    return Manifest.read(store.fileSystem(), target.path());
  }

  /** Finishes or takes back the commit of a writer that died in it. */
  void repair(Manifest manifest) throws IOException {
    updateSchemaFile(manifest);
    deleteLeftovers(manifest);
  }

  /**
   * Where a manifest is replaced in two steps, leaves only the one that counts, under its own name.
   */
  void restoreManifest() throws IOException {
    Path previous = target.child(Manifest.PREVIOUS_FILE);
    if (!store.exists(previous)) {
      return;
    }
    if (store.exists(target.child(Manifest.FILE))) {
      workspace.discard(previous);
    } else {
      workspace.move(previous, target.child(Manifest.FILE));
    }
  }

  /** Past every number that is or was in use, so that no reader meets a name with new content. */
  long nextNumber(@Nullable Manifest manifest) throws IOException {
    long last = manifest == null ? -1 : manifest.maxPartitionIndex();
    for (String file : files()) {
      last = Math.max(last, PartNames.number(nameOf(file)));
    }
    return last + 1;
  }

  /** Makes the schema file agree with the manifest, which is replaced first. */
  void updateSchemaFile(Manifest manifest) throws IOException {
    if (manifest.schema().isPresent()) {
      byte[] content = schemas.emptyFile(manifest.schema().get());
      Path file = target.child(Manifest.SCHEMA_FILE);
      if (!store.holds(file, content)) {
        workspace.replace(workspace.stageDurably("schema", content), file);
        store.sync(target.path());
      }
    }
  }

  /** Deletes what a commit added and never listed, or replaced and never removed. */
  void deleteLeftovers(Manifest manifest) throws IOException {
    Set<String> listed = listedIn(manifest);
    for (String file : files()) {
      String name = nameOf(file);
      long number = PartNames.number(name);
      boolean outOfRange =
          number < manifest.minPartitionIndex() || number > manifest.maxPartitionIndex();
      // A rewrite in place keeps the range, for the sake of the rejects in it.
      boolean replaced =
          PartNames.isLoadRecord(name)
              ? manifest.loadRecord().isPresent()
              : manifest.schema().isPresent() && name.equals(PartNames.partition(number));
      if (number >= 0 && !listed.contains(file) && (outOfRange || replaced)) {
        discard(target.child(file));
      }
    }
    store.tryDeleteEmpty(target.child(TableLayout.REJECTS));
    workspace.tryDiscard(target.child(Target.INCOMPLETE));
  }

  /** For after a commit, which must not be reported as failed. Says whether all are gone. */
  boolean tryDeleteLeftovers(Manifest manifest) {
    try {
      deleteLeftovers(manifest);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The names of the partitions and of the load record. */
  static Set<String> listedIn(Manifest manifest) {
    Set<String> names = new LinkedHashSet<>();
    manifest.partitions().forEach(partition -> names.add(partition.file()));
    manifest.loadRecord().ifPresent(names::add);
    return names;
  }

  /** Deletes a file, and the partition folders that it leaves empty. */
  void discard(Path file) throws IOException {
    workspace.discard(file);
    Path folder = file.getParent();
    while (!folder.equals(target.path())
        && FolderNames.column(folder.getName()) != null
        && store.tryDeleteEmpty(folder)) {
      folder = folder.getParent();
    }
  }

  void tryDiscard(Path file) {
    try {
      discard(file);
    } catch (IOException e) {
      // The next writer deletes it.
    }
  }

  private static String nameOf(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  /**
   * The paths, from the dataset, of its entries and of those in its partition folders and its
   * rejects.
   */
  private List<String> files() throws IOException {
    List<String> files = new ArrayList<>();
    List<String> level = target.contents().stream().map(Path::getName).toList();
    while (!level.isEmpty()) {
      files.addAll(level);
      List<String> folders =
          level.stream()
              .filter(
                  path ->
                      path.equals(TableLayout.REJECTS) || FolderNames.column(nameOf(path)) != null)
              .toList();
      level = Parallel.map(folders, this::entriesOf).stream().flatMap(List::stream).toList();
    }
    return files;
  }

  private List<String> entriesOf(String folder) throws IOException {
    FileStatus status = store.status(target.child(folder));
    return status == null
            || !status.isDirectory()
            || !store.followLink(target.child(folder)).equals(target.child(folder))
        ? List.of()
        : store.list(target.child(folder)).stream()
            .map(entry -> folder + "/" + entry.getName())
            .toList();
  }
}
