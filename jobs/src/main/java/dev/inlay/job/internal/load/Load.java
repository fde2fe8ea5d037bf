package dev.inlay.job.internal.load;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.internal.scan.ListedInput;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.value.Conversions;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The work of an import: it chooses the files, fits their rows to the dataset, and stages them. */
public record Load(Input input, Path output, WriteOptions options) implements TableWrite.Work {
  public Load {
    options = options.incremental() ? options.withMode(WriteMode.APPEND) : options;
    input = options.evolve() ? input.toBuilder().unionColumns(true).build() : input;
  }

  @Override
  public TableWrite.@Nullable Staged stage(TableWrite write) throws IOException {
    AppendCheck append = write.staging().appendCheck();
    Basis basis = append == null ? null : Basis.read(output, append, write);
    if (basis != null && !options.index().isEmpty()) {
      basis.append().checkIndex(basis.schema().select(options.index()).names());
    }
    if (options.keep() != Keep.ALL
        && (append == null ? options.index() : append.index()).isEmpty()) {
      throw new UsageException(
          "WriteOptions.withKeep() keeps one row for each key, so the dataset needs WriteOptions.withIndex().");
    }
    Arrivals arrivals =
        options.incremental() ? Arrivals.find(input, write, options.onChange()) : null;
    if (arrivals != null && arrivals.isEmpty()) {
      write.runner().listener().notice("There are no new files.");
      return null;
    }
    ListedInput files = arrivals != null ? arrivals.files() : ListedInput.of(input, write.conf());
    ScanPlan plan =
        basis == null ? files.plan() : files.planToAppend(basis.schema(), options.evolve());
    write.reads(plan, /* keepsRows= */ options.keep() == Keep.ALL);
    if (arrivals == null) {
      // An append is known by the user's own options, which a dataset's columns do not change.
      Object how = new TreeMap<>(input.options(write.conf()).stored());
      write.identify(
          options.keep() == Keep.ALL ? new Object[] {how} : new Object[] {how, options.keep()});
    }
    if (write.hasLanded()) {
      return null;
    }
    if (basis != null && options.keep() != Keep.ALL) {
      // A few new rows may have much of the dataset rewritten.
      write.runner().place(List.of(plan, basis.scan()));
    }
    TableWrite.Staged staged =
        write
            .runner()
            .replanning(
                plan, revised -> basis == null ? create(revised, write) : append(revised, basis));
    Content content = staged.content();
    if (arrivals != null && basis == null && content.paths().isEmpty()) {
      // Types that were inferred from no values would stay with the dataset.
      write.runner().listener().notice("There are no rows yet, so no dataset is made.");
      return null;
    }
    Amendment amendment =
        new Amendment(
            Options.limits(options),
            arrivals == null ? null : arrivals.addition(),
            content.amendment().merge());
    return new TableWrite.Staged(content.with(amendment), staged.figures());
  }

  private TableWrite.Staged create(ScanPlan plan, TableWrite write) throws IOException {
    return new FileInput(write.runner(), plan, plan.schema()).write(options, null, 1).asDataset();
  }

  private TableWrite.Staged append(ScanPlan plan, Basis basis) throws IOException {
    Schema schema =
        options.evolve() ? new Evolution(basis).toHold(plan.schema()) : unchanged(plan, basis);
    basis.append().keepArrowTypes(basis.write().conf(), schema);
    FileInput rows = new FileInput(basis.write().runner(), plan.fittedTo(schema), schema);
    WriteOptions fitting =
        Options.defaultingTo(basis.append().limits(), options.withIndex(basis.append().index()));
    if (options.keep() != Keep.ALL) {
      return new Upsert(basis, rows, fitting).stage();
    }
    StagedDataset added = rows.write(fitting, null, 1);
    return schema.equals(basis.schema())
        ? added.asDataset()
        : new TableWrite.Staged(
            basis.merging(schema, added.files(), added.rejects(), Set.of(), false), added.result());
  }

  /** The dataset's schema, if the rows can take it. A computed column is converted to its type. */
  private static Schema unchanged(ScanPlan plan, Basis basis) throws DataException {
    Schema table = basis.schema();
    List<String> computed = Derivation.computedNames(plan.options());
    List<Column> given = new ArrayList<>();
    for (Column column : plan.schema().columns()) {
      int at = table.find(column.name());
      boolean converts =
          at >= 0
              && computed.stream().anyMatch(column.name()::equalsIgnoreCase)
              && Conversions.between(column.type(), table.column(at).type()) != null;
      given.add(converts ? table.column(at) : column);
    }
    if (plan.options().get(SharedOptions.UNION_COLUMNS)) {
      table.columns().stream()
          .filter(column -> plan.schema().find(column.name()) < 0)
          .forEach(given::add);
    }
    basis.append().checkColumnsByName(table, Schema.of(given));
    return table;
  }
}
