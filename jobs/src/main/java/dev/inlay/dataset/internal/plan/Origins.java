package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.FileRows;
import dev.inlay.dataset.internal.rows.KeyMeter;
import dev.inlay.dataset.internal.rows.MemoryRows;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.index.Key;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.parquet.internal.ParquetFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The nodes that chains of steps start from. */
public final class Origins {
  private Origins() {}

  public static Node of(Input input, Configuration conf) throws IOException {
    Map<String, String> options = input.options(conf).stored();
    boolean plain = options.isEmpty() || options.equals(Map.of(SharedOptions.FORMAT, "parquet"));
    if (plain && input.paths().size() == 1) {
      Path folder = input.paths().get(0);
      if (Manifest.existsIn(Store.of(folder, conf).fileSystem(), folder)) {
        return ofDataset(folder, conf);
      }
    }
    ScanPlan plan = ScanPlan.of(input, conf);
    if (!plain
        || !plan.files().stream().allMatch(file -> plan.format(file) instanceof ParquetFormat)) {
      return Node.of("read " + input, List.of(), new Node.Reading(plan));
    }
    List<Part> parts = new ArrayList<>();
    for (InputFile file : plan.files()) {
      parts.add(
          Part.unindexed(new FileRows(plan.schema(), file.path().toString(), file.length(), null)));
    }
    return fixed(
        input.toString(), new Partitioning(plan.schema(), List.of(), parts), plan.warnings());
  }

  /** Reads the manifest, and opens no partition. */
  public static Node ofDataset(Path path, Configuration conf) throws IOException {
    FileSystem fileSystem = Store.of(path, conf).fileSystem();
    Path folder = fileSystem.makeQualified(path);
    TableSnapshot listed =
        new DatasetLayout().list(new TableFolder(Store.of(path, conf), folder)).orElseThrow();
    Schema schema = listed.schema() != null ? listed.schema() : schemaFile(folder, conf);
    TableSnapshot table = listed.withSchema(schema);
    List<String> index = table.indexColumns();
    Map<String, Long> lengths = new HashMap<>();
    if (table.files().stream().anyMatch(partition -> partition.bytes() == null)) {
      for (FileStatus file : fileSystem.listStatus(folder)) {
        lengths.put(file.getPath().getName(), file.getLen());
      }
    }
    String prefix = folder + Path.SEPARATOR;
    List<Part> parts = new ArrayList<>();
    for (Partition partition : table.files()) {
      Long stated = partition.bytes();
      long bytes = stated != null ? stated : lengths.getOrDefault(partition.file(), 0L);
      RowSource file = new FileRows(schema, prefix + partition.file(), bytes, partition.crc32c());
      parts.add(
          index.isEmpty()
              ? new Part(file, partition.rows(), Key.of(), Key.of(), true)
              : Part.of(file, partition));
    }
    Partitioning layout = new Partitioning(schema, index, parts);
    return fixed(PathText.of(folder), layout, List.of());
  }

  private static Schema schemaFile(Path folder, Configuration conf) throws IOException {
    String path = new Path(folder, Manifest.SCHEMA_FILE).toString();
    return FileRows.statedSchema(new FileRows(Schema.of(), path, 0, null).find(conf), conf);
  }

  public static Node of(MemoryRows rows, List<String> index) {
    Schema schema = rows.schema();
    List<String> names = schema.select(index).names();
    try {
      Part part = Part.of(rows, new KeyMeter(schema, names).measure(rows.cursor(), "memory"));
      List<Part> parts = rows.count() == 0 ? List.of() : List.of(part);
      return fixed("a table in memory", new Partitioning(schema, names, parts), List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node fixed(String name, Partitioning layout, List<String> warnings) {
    return Node.of(
        "read %s: %d partitions".formatted(name, layout.parts().size()),
        List.of(),
        (none, planner) -> {
          warnings.forEach(planner::warn);
          return layout;
        });
  }

  /**
   * The input that later steps' jobs read directly. There is at most one, as a task that asks for
   * wider types does not say of which input. The others are converted first, and so is one whose
   * bad records have to be set aside exactly once.
   */
  public static @Nullable ScanPlan fusedInput(Node node) {
    return node.unreadInputs().stream()
        .filter(plan -> plan.policy() != DataPolicy.CONTROLLED)
        .max(Comparator.comparingLong(ScanPlan::bytes))
        .orElse(null);
  }
}
