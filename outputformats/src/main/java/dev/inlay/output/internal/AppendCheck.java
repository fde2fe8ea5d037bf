package dev.inlay.output.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.table.Target;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.internal.ArrowTypes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The one judge of whether rows may be added to a table: before a job runs, and at its commit. */
public final class AppendCheck {
  private final Target target;
  private final TableSnapshot table;

  AppendCheck(Target target, TableSnapshot table) {
    this.target = target;
    this.table = table;
  }

  /**
   * Null unless the mode is to append and there is a table to add to, which does not judge that
   * itself.
   */
  static @Nullable AppendCheck of(Target target, Target.Found found, WriteMode mode)
      throws IOException {
    return mode != WriteMode.APPEND
            || found.layout() == null
            || found.layout() instanceof ManagedTable
        ? null
        : new AppendCheck(target, found.layout().list(target.folder()).orElseThrow());
  }

  public List<String> index() {
    return table.indexColumns();
  }

  public List<String> partitionBy() {
    return table.partitionBy();
  }

  public void checkPartitionBy(List<String> given) {
    if (!partitionBy().equals(given)) {
      throw new UsageException(
          "Cannot append to %s: it is partitioned by %s, and the new rows by %s."
              .formatted(target, partitionBy(), given));
    }
  }

  /** Those that the table remembers. */
  public Limits limits() {
    return table.limits();
  }

  /** Whether the table's own records have its schema, as those of padawan do not. */
  public boolean statesSchema() {
    return table.schema() != null;
  }

  /** The new rows have to have the table's index. */
  public void checkIndex(List<String> given) {
    if (!index().equals(given)) {
      throw new UsageException(
          "Cannot append to %s: its index is %s, and that of the new rows is %s."
              .formatted(target, index(), given));
    }
  }

  /** For a caller that has read the table's schema, and puts the columns in its order by name. */
  public void checkColumnsByName(Schema tableSchema, Schema given) throws DataException {
    checkColumnsByName(target, tableSchema, given);
  }

  public static void checkColumnsByName(Target target, Schema tableSchema, Schema given)
      throws DataException {
    Function<Schema, List<String>> types =
        schema ->
            schema.columns().stream()
                .map(column -> Column.of(column.name(), column.type()).toString())
                .sorted()
                .toList();
    compare(target, types.apply(tableSchema), types.apply(given));
  }

  /** Has this configuration's jobs give their files of these columns the table's Arrow types. */
  public void keepArrowTypes(Configuration conf, Schema columns) throws IOException {
    String note =
        table.schema() != null
            ? null
            : ArrowTypes.toKeep(
                SchemaFile.footer(storedSchema()).getKeyValueMetaData(), target.toString());
    ArrowTypes.keep(conf, columns, note);
  }

  private byte[] storedSchema() throws IOException {
    return target.store().read(Objects.requireNonNull(table.schemaFile()));
  }

  /** The new files have to have the table's index, and its columns in its order. */
  void check(Schema given, List<String> index, List<String> partitionBy) throws IOException {
    checkIndex(index);
    checkPartitionBy(partitionBy);
    if (table.schema() != null) {
      compare(target, SchemaFile.describe(table.schema()), SchemaFile.describe(given));
    } else {
      compare(
          target, SchemaFile.describe(storedSchema()), SchemaFile.describe(SchemaFile.of(given)));
    }
  }

  private static void compare(Target target, List<String> existing, List<String> added)
      throws DataException {
    for (int i = 0; i < Math.max(existing.size(), added.size()); i++) {
      String has = i < existing.size() ? existing.get(i) : "no more columns";
      String gets = i < added.size() ? added.get(i) : "no more columns";
      if (!has.equals(gets)) {
        throw new DataException(
            "Cannot append to %s: it has %s where the new rows have %s. An import with WriteOptions.withEvolve() lets columns come, go and widen."
                .formatted(target, has, gets));
      }
    }
  }
}
