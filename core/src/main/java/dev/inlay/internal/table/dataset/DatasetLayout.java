package dev.inlay.internal.table.dataset;

import dev.inlay.error.DataException;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.Workspace;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A dataset: Parquet files, and a manifest that lists them. */
public final class DatasetLayout implements TableLayout {
  /** A manifest as it is stored. */
  public static byte[] toBytes(Manifest manifest) throws IOException {
    long bounds =
        manifest.partitions().stream()
            .mapToLong(file -> Footprint.ofBound(file.lower()) + Footprint.ofBound(file.upper()))
            .sum();
    Footprint.claimBounds(bounds, manifest.partitions().size(), 1);
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    manifest.writeTo(json);
    return json.toByteArray();
  }

  @Override
  public String name() {
    return "dataset";
  }

  @Override
  public boolean recognises(TableFolder folder) throws IOException {
    // A writer may rename the manifest away and back between two looks.
    return folder.has(Manifest.FILE)
        || folder.names().contains(Manifest.PREVIOUS_FILE)
        || folder.has(Manifest.FILE);
  }

  @Override
  public Optional<TableSnapshot> list(TableFolder folder) throws IOException {
    Manifest manifest = Manifest.read(folder.store().fileSystem(), folder.path());
    TableSnapshot snapshot =
        new TableSnapshot(
            this,
            folder.path(),
            "parquet",
            // An overwrite replaces the schema file a moment after the manifest.
            manifest.schema().orElse(null),
            folder.child(Manifest.SCHEMA_FILE),
            manifest.indexColumns(),
            manifest.partitions(),
            version(manifest),
            manifest.outdatedFiles(),
            new Limits(manifest.rowsPerPartition(), manifest.bytesPerPartition()),
            manifest.partitionColumns());
    return Optional.of(snapshot);
  }

  @Override
  public boolean isSeal(String name) {
    return name.equals(Manifest.FILE) || name.equals(Manifest.PREVIOUS_FILE);
  }

  @Override
  public boolean takesAppends() {
    return true;
  }

  @Override
  public void commit(Commit commit) throws IOException {
    new DatasetCommit(commit).run();
  }

  @Override
  public void repair(Workspace workspace, Commit.SchemaWriter schemas) throws IOException {
    DatasetFolder dataset = new DatasetFolder(workspace, schemas);
    dataset.restoreManifest();
    dataset.repair(dataset.manifest());
  }

  @Override
  public String version(TableFolder folder) throws IOException {
    Manifest manifest = readUnlessDamaged(folder);
    return manifest == null ? "damaged" : version(manifest);
  }

  @Override
  public boolean hasAppend(TableFolder folder, String id) throws IOException {
    return Manifest.read(folder.store().fileSystem(), folder.path()).appendIds().contains(id);
  }

  @Override
  public @Nullable Path loadRecord(TableFolder folder) throws IOException {
    return loadRecord(folder, Manifest.read(folder.store().fileSystem(), folder.path()));
  }

  /**
   * A program that drops Inlay's part of the manifest leaves the record's file, which gives that
   * away.
   */
  static @Nullable Path loadRecord(TableFolder folder, Manifest manifest) throws IOException {
    if (manifest.loadRecord().isPresent()) {
      return folder.child(manifest.loadRecord().get());
    }
    for (String name : folder.names()) {
      long number = PartNames.number(name);
      if (PartNames.isLoadRecord(name)
          && number >= manifest.minPartitionIndex()
          && number <= manifest.maxPartitionIndex()) {
        throw new DataException(
            ("Another program, such as padawan, has rewritten the manifest of %s and dropped its record of loaded files,"
                    + " so an incremental import could double rows. Move the files that are loaded out of the input, and"
                    + " then delete %s, which lists those that Inlay loaded.")
                .formatted(PathText.of(folder.path()), PathText.of(folder.child(name))));
      }
    }
    return null;
  }

  @Override
  public Predicate<String> ownFiles(TableFolder folder) throws IOException {
    Set<String> names =
        new HashSet<>(List.of(Manifest.FILE, Manifest.PREVIOUS_FILE, Manifest.SCHEMA_FILE));
    Manifest manifest = readUnlessDamaged(folder);
    if (manifest != null) {
      manifest.partitions().forEach(partition -> names.add(partition.file()));
    }
    // A killed write may have left files in folders that the manifest does not know.
    return path ->
        names.contains(path)
            || PartNames.number(path.replaceFirst(PartNames.FOLDERS, "")) >= 0
            || path.matches(PartNames.FOLDERS + "(?<=/)")
            || path.startsWith(Target.NAMED + "/");
  }

  /** Nothing that a damaged manifest lists is trusted, so nothing is deleted on its word. */
  static @Nullable Manifest readUnlessDamaged(TableFolder folder) throws IOException {
    try {
      return Manifest.read(folder.store().fileSystem(), folder.path());
    } catch (DataException e) {
      return null;
    }
  }

  @Override
  public List<Partition> corrected(List<Partition> files, Schema index) {
    return files.stream().map(file -> PythonBounds.widen(file, index)).toList();
  }

  /** Every commit takes new numbers. The digest tells apart datasets that began again from 0. */
  private static String version(Manifest manifest) {
    long digest = 0;
    for (Partition file : manifest.partitions()) {
      digest = digest * 1_000_003 + Objects.hash(file.file(), file.rows(), file.crc32c());
    }
    return manifest.minPartitionIndex()
        + "-"
        + manifest.maxPartitionIndex()
        + "-"
        + Long.toHexString(digest);
  }
}
