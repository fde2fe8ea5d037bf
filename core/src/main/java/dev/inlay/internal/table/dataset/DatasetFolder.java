package dev.inlay.internal.table.dataset;

import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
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

  /** Past every number that is or was in use, so that no reader meets a name with new content. */
  long nextNumber(@Nullable Manifest manifest) throws IOException {
    long last = manifest == null ? -1 : manifest.maxPartitionIndex();
    for (Path file : files()) {
      last = Math.max(last, PartNames.number(file.getName()));
    }
    return last + 1;
  }

  /** Makes the schema file agree with the manifest, which is replaced first. */
  void updateSchemaFile(Manifest manifest) throws IOException {
    if (manifest.schema().isPresent()) {
      byte[] content = schemas.emptyFile(manifest.schema().get());
      Path file = target.child(Manifest.SCHEMA_FILE);
      if (!store.holds(file, content)) {
        store.replace(workspace.stage("schema", content), file);
      }
    }
  }

  /** Deletes what a commit added and never listed, or replaced and never removed. */
  void deleteLeftovers(Manifest manifest) throws IOException {
    Set<String> listed =
        manifest.partitions().stream().map(Partition::file).collect(Collectors.toSet());
    delete(
        number -> number < manifest.minPartitionIndex() || number > manifest.maxPartitionIndex(),
        listed);
    store.tryDelete(target.child(Target.INCOMPLETE));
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

  /** Takes back the files of a commit that failed. Says whether all are gone. */
  boolean tryDeleteNumbered(LongPredicate numbers) {
    try {
      delete(numbers, Set.of());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void delete(LongPredicate numbers, Set<String> spared) throws IOException {
    for (Path file : files()) {
      long number = PartNames.number(file.getName());
      if (number >= 0 && numbers.test(number) && !spared.contains(file.getName())) {
        store.delete(file);
      }
    }
    store.tryDeleteEmpty(target.child(TableLayout.REJECTS));
  }

  private List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>(target.contents());
    files.addAll(store.list(target.child(TableLayout.REJECTS)));
    return files;
  }
}
