package dev.inlay.job.internal.load;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.Arrangement;
import dev.inlay.job.internal.partition.Fences;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that a library keeps, and that an import writes to. Even an overwrite takes its columns.
 */
record ManagedDestination(ManagedTable table, TableWrite write, WriteOptions options)
    implements Destination {
  static Destination of(ManagedTable table, TableWrite write, WriteOptions options)
      throws IOException {
    table.refresh();
    Load.requireKeyToKeep(options, options.index());
    if (options.keep() != Keep.ALL
        && options.mode() == WriteMode.APPEND
        && !options.overwritePartitions()
        && table.hasRows()) {
      throw new UsageException(
          "WriteOptions.withKeep() cannot replace rows that an Iceberg table has. Give WriteOptions.withOverwritePartitions(), or merge with another program.");
    }
    // No task needs these, and a job's keys are there for all to see.
    write
        .conf()
        .getPropsWithPrefix(ManagedTable.Service.CATALOG_KEYS)
        .keySet()
        .forEach(name -> write.conf().unset(ManagedTable.Service.CATALOG_KEYS + name));
    return new ManagedDestination(table, write, options);
  }

  @Override
  public @Nullable Schema columns() {
    return table.columns();
  }

  @Override
  public TableWrite.Staged stage(ScanPlan plan) throws IOException {
    Schema given = table.storable(Load.columnsOf(plan, options));
    Schema old = table.columns();
    Schema schema =
        old == null
            ? given
            : options.evolve()
                ? Evolution.toHold(old, Evolution.withRequiredOf(old, given))
                : Load.unchanged(old, given, plan, options, write.staging().target());
    ManagedTable.Design design = table.design(schema, options.partitionBy(), options.index());
    Options.partitionedAs(null, schema, options.withPartitionBy(design.partitionBy()));
    if (old != null) {
      Evolution.describe(old, schema).ifPresent(write.runner().listener()::warning);
    }
    List<String> derivations =
        design.steering().entrySet().stream()
            .map(each -> Derivation.text(each.getKey(), each.getValue()))
            .toList();
    ScanPlan rows = plan.fittedTo(design.schema(), options.portable(), derivations);
    List<Column> columns = new ArrayList<>(design.schema().columns());
    columns.addAll(rows.schema().select(List.copyOf(design.steering().keySet())).columns());
    Steering steering = new Steering(0, List.copyOf(design.steering().keySet()), design.fieldIds());
    StagedDataset staged =
        new FileInput(write.runner(), rows, Schema.of(columns))
            .write(
                Options.defaultingTo(
                    design.limits(),
                    options.withPartitionBy(design.partitionBy()).withIndex(design.index())),
                new Arrangement(options.keep(), Fences.NONE, false, steering),
                1);
    return new TableWrite.Staged(
        Content.ofPartitions(table, design.schema(), List.of(), staged.files(), staged.rejects()),
        staged.result());
  }
}
