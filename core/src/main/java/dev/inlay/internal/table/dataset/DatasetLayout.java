package dev.inlay.internal.table.dataset;

import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A dataset: Parquet files, and a manifest that lists them. */
public final class DatasetLayout implements TableLayout {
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
  public List<Partition> corrected(List<Partition> files, Schema index) {
    return files.stream().map(file -> PythonBounds.widen(file, index)).toList();
  }

  /** Every commit takes new numbers. The digest tells apart datasets that began again from 0. */
  static String version(Manifest manifest) {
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
