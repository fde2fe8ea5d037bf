package dev.inlay.internal.table.dataset;

import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Workspace;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A dataset: Parquet files, and a manifest that lists them. */
public final class DatasetLayout implements TableLayout {
  /** A manifest as it is stored. */
  public static byte[] toBytes(Manifest manifest) throws IOException {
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
    return folder.has(Manifest.FILE);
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
            version(manifest));
    return Optional.of(snapshot);
  }

  @Override
  public boolean isSeal(String name) {
    return name.equals(Manifest.FILE);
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
    dataset.repair(dataset.manifest());
  }

  @Override
  public String version(TableFolder folder) throws IOException {
    return version(Manifest.read(folder.store().fileSystem(), folder.path()));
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
