package dev.inlay.cli;

import dev.inlay.input.internal.rejects.StoredRejects;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@code info} shows.
 *
 * @param details the format's facts about the first file
 * @param dataset null unless the input is one
 * @param catalog likewise
 */
record Info(
    String path,
    String format,
    List<InputFile> files,
    long bytes,
    Map<String, String> details,
    Schema schema,
    long rejects,
    @Nullable Manifest dataset,
    @Nullable CatalogInfo catalog) {

  static Info of(Path path, ScanPlan plan) throws IOException {
    FileSystem fs = path.getFileSystem(plan.options().configuration());
    Manifest dataset = Manifest.existsIn(fs, path) ? Manifest.read(fs, path) : null;
    List<InputFile> files = plan.files();
    long rejects = StoredRejects.in(path, plan.options().configuration()).count();
    CatalogInfo catalog = CatalogInfo.of(path, plan);
    if (catalog != null) {
      return new Info(
          PathText.of(path),
          "hats",
          files,
          plan.bytes(),
          catalog.properties(),
          plan.schema(),
          rejects,
          null,
          catalog);
    }
    String formats =
        files.stream()
            .map(file -> plan.format(file).name())
            .distinct()
            .collect(Collectors.joining(", "));
    return new Info(
        PathText.of(path),
        dataset == null ? formats : "dataset",
        files,
        plan.bytes(),
        dataset != null || files.isEmpty() ? Map.of() : plan.describe(files.get(0)),
        plan.schema(),
        rejects,
        dataset,
        null);
  }

  /** Null unless a manifest gives every partition's. */
  @Nullable Long rows() {
    if (dataset == null) {
      return catalog == null ? null : catalog.rows();
    }
    long total = 0;
    for (Partition partition : dataset.partitions()) {
      Long rows = partition.rows();
      if (rows == null) {
        return null;
      }
      total += rows;
    }
    return total;
  }

  /** Each file's size on disk by its name, which a manifest of padawan's does not give. */
  Map<String, Long> bytesByName() {
    Map<String, Long> sizes = new HashMap<>();
    int depth = dataset == null ? 0 : dataset.partitionColumns().size();
    for (InputFile file : files) {
      List<String> names = List.of(file.path().toUri().getPath().split("/", -1));
      sizes.put(
          String.join("/", names.subList(names.size() - 1 - depth, names.size())), file.length());
    }
    return sizes;
  }
}
