package dev.inlay.internal.table;

import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a write has staged.
 *
 * @param folder holds finished files, which go into the table under the names that they have
 * @param partitions data files in order, which the layout names and lists
 * @param rejects files of bad records, in order
 */
public record Content(
    TableLayout layout,
    @Nullable Path folder,
    Schema schema,
    List<String> index,
    List<StagedPartition> partitions,
    List<Path> rejects,
    Amendment amendment,
    List<String> partitionBy) {

  /** Data files with their facts. Those of no rows are left out. */
  public static Content ofPartitions(
      TableLayout layout,
      Schema schema,
      List<String> index,
      List<StagedPartition> inOrder,
      List<Path> rejects) {
    List<StagedPartition> filled =
        inOrder.stream().filter(file -> !Long.valueOf(0).equals(file.partition().rows())).toList();
    return new Content(layout, null, schema, index, filled, rejects, Amendment.NONE, List.of());
  }

  /** A table that is already laid out. */
  public static Content ofFolder(TableLayout layout, Path folder, List<Path> rejects) {
    return new Content(
        layout, folder, Schema.of(), List.of(), List.of(), rejects, Amendment.NONE, List.of());
  }

  /** Every file and folder of it. */
  public List<Path> paths() {
    return Stream.of(
            Stream.ofNullable(folder),
            partitions.stream().map(StagedPartition::path),
            rejects.stream())
        .flatMap(paths -> paths)
        .toList();
  }

  public Content withRejects(List<Path> files) {
    return new Content(layout, folder, schema, index, partitions, files, amendment, partitionBy);
  }

  /** For files whose bounds start with the values of these columns, and go on with the index. */
  public Content partitionedBy(List<String> columns) {
    return new Content(layout, folder, schema, index, partitions, rejects, amendment, columns);
  }

  public Content with(Amendment changed) {
    return new Content(layout, folder, schema, index, partitions, rejects, changed, partitionBy);
  }
}
