package dev.inlay.dataset;

import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.rules.TemporaryFolder;

/** A folder and a configuration to run datasets in. */
final class Workbench extends TemporaryFolder {
  final Configuration conf = new Configuration();
  private int outputs;

  Path path(String name) {
    return new Path(null, null, new File(getRoot(), name).getPath());
  }

  Path fresh() {
    return path("out" + outputs++);
  }

  Path text(String name, String content) throws IOException {
    Files.writeString(new File(getRoot(), name).toPath(), content);
    return path(name);
  }

  /** The keys from 0 up to a count, each with ten times itself, in files of so many rows. */
  Path numbers(int count, int rowsPerFile) throws IOException {
    Table.Builder table = Table.builder(Schema.parse("k:long,v:long"));
    for (long k = 0; k < count; k++) {
      table.addValues(k, 10 * k);
    }
    Path folder = fresh();
    Dataset.of(conf, table.build(), "k")
        .repartition(rowsPerFile)
        .save(folder, WriteOptions.defaults());
    return folder;
  }

  Dataset open(Path path) throws IOException {
    return Dataset.open(conf, path);
  }

  /** Rows in memory, indexed by the first column. The values come row by row. */
  Dataset memory(String columns, Object... values) {
    Schema schema = Schema.parse(columns);
    Table.Builder table = Table.builder(schema);
    for (int i = 0; i < values.length; i += schema.size()) {
      table.addValues(Arrays.copyOfRange(values, i, i + schema.size()));
    }
    return Dataset.of(conf, table.build(), schema.column(0).name());
  }

  static String rows(Dataset dataset) throws IOException {
    return dataset.collect().rows().stream().map(Tuple::toString).collect(Collectors.joining(" "));
  }

  static File file(Path folder, String name) {
    return new File(folder.toUri().getPath(), name);
  }
}
