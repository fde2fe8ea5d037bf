package dev.inlay.input.internal;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The files of a table that can hold rows in the key range, in the table's order. */
record DatasetFiles(InputFile schemaFile, Schema schema, List<InputFile> partitions) {
  static DatasetFiles of(TableSnapshot listed, ReadOptions options) throws IOException {
    Configuration conf = options.configuration();
    InputFile schemaFile = file(listed.lookUpSchemaFile(conf));
    Format format = Formats.named(listed.format(), conf.getClassLoader());
    Schema schema =
        listed.schema() != null
            ? listed.schema()
            : FileErrors.naming(schemaFile, () -> format.schema(schemaFile, options));
    TableSnapshot table = listed.withSchema(schema);
    List<Entry> files = table.lookUp(prune(table, schema, options), conf);
    return new DatasetFiles(schemaFile, schema, files.stream().map(DatasetFiles::file).toList());
  }

  private static List<Partition> prune(TableSnapshot table, Schema stated, ReadOptions options)
      throws IOException {
    if (RangeOption.columnNames(options).isEmpty()) {
      return table.files();
    }
    ColumnChoice choice = ColumnChoice.of(PathText.of(table.folder()), stated, options);
    RangeOption range = RangeOption.read(options, choice.exposed()).orElseThrow();
    List<String> index = table.indexColumns();
    List<String> names = range.columns().names();
    int shared = 0;
    while (shared < Math.min(index.size(), names.size())
        && index.get(shared).equals(names.get(shared))) {
      shared++;
    }
    if (shared == 0 || !choice.keepsOrderOf(range.columns())) {
      return table.files();
    }
    KeyRange keys = range.onFirst(shared);
    return table.files().stream().filter(partition -> mayHold(partition, keys)).toList();
  }

  private static boolean mayHold(Partition partition, KeyRange keys) {
    Key lower = partition.lower();
    Key upper = partition.upper();
    return lower == null || upper == null || keys.overlaps(lower, upper);
  }

  private static InputFile file(Entry entry) {
    return new InputFile(entry.path(), entry.length());
  }
}
