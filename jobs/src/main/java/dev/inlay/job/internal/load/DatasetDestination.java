package dev.inlay.job.internal.load;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A dataset that an import writes to.
 *
 * @param basis null unless it adds to one that exists
 */
record DatasetDestination(@Nullable Basis basis, TableWrite write, WriteOptions options)
    implements Destination {
  static Destination of(TableWrite write, WriteOptions options) throws IOException {
    AppendCheck append = write.staging().appendCheck();
    Load.requireKeyToKeep(options, append == null ? options.index() : append.index());
    if (append == null) {
      return new DatasetDestination(null, write, options);
    }
    Basis basis = Basis.read(write.staging().target().path(), append, write);
    if (!options.index().isEmpty()) {
      List<String> given = new ArrayList<>(basis.schema().select(options.index()).names());
      given.removeAll(append.partitionBy());
      append.checkIndex(given);
    }
    WriteOptions fitting =
        Options.partitionedAs(append, basis.schema(), options).withIndex(append.index());
    return new DatasetDestination(basis, write, Options.defaultingTo(append.limits(), fitting));
  }

  @Override
  public @Nullable Schema columns() {
    return basis == null ? null : basis.schema();
  }

  /** A few new rows may have much of the dataset rewritten. */
  @Override
  public List<ScanPlan> otherScans() {
    return basis != null && isUpsert() ? List.of(basis.scan()) : List.of();
  }

  private boolean isUpsert() {
    return options.keep() != Keep.ALL && !options.overwritePartitions();
  }

  @Override
  public TableWrite.Staged stage(ScanPlan plan) throws IOException {
    Schema given = Load.columnsOf(plan, options);
    if (basis == null) {
      ScanPlan rows =
          given.equals(plan.schema()) ? plan : plan.fittedTo(given, /* cuts= */ true, List.of());
      return new FileInput(write.runner(), rows, given)
          .write(Options.partitionedAs(null, given, options), null, 1)
          .asDataset();
    }
    Schema schema =
        options.evolve()
            ? new DatasetEvolution(basis).toHold(given)
            : Load.unchanged(basis.schema(), given, plan, options, write.staging().target());
    basis.append().keepArrowTypes(write.conf(), schema);
    FileInput rows =
        new FileInput(write.runner(), plan.fittedTo(schema, options.portable(), List.of()), schema);
    if (isUpsert()) {
      return new Upsert(basis, rows, options).stage();
    }
    StagedDataset added = rows.write(options, null, 1);
    return schema.equals(basis.schema())
        ? added.asDataset()
        : new TableWrite.Staged(
            basis.merging(schema, added.files(), added.rejects(), Set.of(), false), added.result());
  }
}
