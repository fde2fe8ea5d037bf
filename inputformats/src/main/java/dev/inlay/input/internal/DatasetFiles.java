package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.parquet.internal.ParquetFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The files of a dataset that can hold rows in the key range, in the manifest's order. */
record DatasetFiles(InputFile schemaFile, Schema schema, List<InputFile> partitions) {
  static DatasetFiles of(Path folder, ReadOptions options) throws IOException {
    Configuration conf = options.configuration();
    Manifest manifest = Manifest.read(Store.of(folder, conf).fileSystem(), folder);
    InputFile schemaFile = file(folder, Manifest.SCHEMA_FILE, conf);
    // An overwrite replaces the schema file a moment after the manifest.
    Schema schema =
        manifest.schema().isPresent()
            ? manifest.schema().get()
            : FileErrors.naming(schemaFile, () -> new ParquetFormat().schema(schemaFile, options));
    List<Partition> partitions = prune(manifest, PathText.of(folder), schema, options);
    return new DatasetFiles(
        schemaFile,
        schema,
        Parallel.map(partitions, partition -> file(folder, partition.file(), conf)));
  }

  private static List<Partition> prune(
      Manifest manifest, String folder, Schema stated, ReadOptions options) throws IOException {
    if (RangeOption.columnNames(options).isEmpty()) {
      return manifest.partitions();
    }
    ColumnChoice choice = ColumnChoice.of(folder, stated, options);
    RangeOption range = RangeOption.read(options, choice.exposed()).orElseThrow();
    List<String> index = manifest.indexColumns();
    List<String> names = range.columns().names();
    int shared = 0;
    while (shared < Math.min(index.size(), names.size())
        && index.get(shared).equals(names.get(shared))
        && hasExactBounds(range.columns().column(shared), manifest)) {
      shared++;
    }
    if (shared == 0 || !choice.keepsOrderOf(range.columns())) {
      return manifest.partitions();
    }
    KeyRange keys = range.onFirst(shared);
    return manifest.partitions().stream().filter(partition -> mayHold(partition, keys)).toList();
  }

  /** padawan's bounds pass through Python's times, which end at microseconds. */
  private static boolean hasExactBounds(Column column, Manifest manifest) {
    return manifest.schema().isPresent() || column.type().resolution() != Resolution.NANOS;
  }

  private static boolean mayHold(Partition partition, KeyRange keys) {
    Key lower = partition.lower();
    Key upper = partition.upper();
    return lower == null || upper == null || keys.overlaps(lower, upper);
  }

  private static InputFile file(Path folder, String name, Configuration conf) throws IOException {
    Path path = Store.child(folder, name);
    Entry entry = Store.of(path, conf).find(path);
    if (entry == null || entry.isFolder()) {
      throw new DataException(PathText.of(path) + " belongs to the dataset, but is missing.");
    }
    return new InputFile(path, entry.length());
  }
}
