package dev.inlay.iceberg.internal;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.UnboundTerm;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.transforms.Transform;

/**
 * Refuses to replace partitions where Iceberg would drop other rows, or keep some of the old ones.
 */
final class ReplacedPartitions {
  private ReplacedPartitions() {}

  static void requireWhole(Table table, PartitionSpec spec, List<DataFile> arriving)
      throws IOException {
    // In format version 1 a dropped field stays, and puts every row into one partition.
    if (spec.isUnpartitioned()) {
      throw new UsageException(
          "WriteOptions.withOverwritePartitions() needs a table with partitions, and this one has them no longer. WriteMode.OVERWRITE replaces all rows.");
    }
    Snapshot now = table.currentSnapshot();
    if (now == null
        || now.dataManifests(table.io()).stream()
            .allMatch(manifest -> manifest.partitionSpecId() == spec.specId())) {
      return;
    }
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().filter(inAny(spec, arriving)).planFiles()) {
      for (FileScanTask task : tasks) {
        if (task.file().specId() != spec.specId()) {
          throw new UsageException(
              "WriteOptions.withOverwritePartitions() would leave old rows in %s, which has the table's earlier partitioning. First rewrite such files, as with Spark's rewrite_data_files."
                  .formatted(task.file().location()));
        }
      }
    }
  }

  /** A balanced tree, since Iceberg walks it by recursion. */
  private static Expression inAny(PartitionSpec spec, List<DataFile> files) {
    if (files.size() > 1) {
      int half = files.size() / 2;
      return Expressions.or(
          inAny(spec, files.subList(0, half)), inAny(spec, files.subList(half, files.size())));
    }
    Expression all = Expressions.alwaysTrue();
    for (int at = 0; at < spec.fields().size(); at++) {
      PartitionField field = spec.fields().get(at);
      String source = spec.schema().findColumnName(field.sourceId());
      Object value = files.get(0).partition().get(at, Object.class);
      if (field.transform().isVoid()) {
        continue;
      }
      UnboundTerm<Object> term =
          field.transform().isIdentity()
              ? Expressions.ref(source)
              : Expressions.transform(source, untyped(field));
      all =
          Expressions.and(
              all,
              value == null
                  ? Expressions.isNull(source)
                  : value instanceof Number number && Double.isNaN(number.doubleValue())
                      ? Expressions.isNaN(term)
                      : Expressions.equal(term, value));
    }
    return all;
  }

  @SuppressWarnings("unchecked") // The partition's value is of the transform's own result type.
  private static Transform<?, Object> untyped(PartitionField field) {
    return (Transform<?, Object>) field.transform();
  }
}
