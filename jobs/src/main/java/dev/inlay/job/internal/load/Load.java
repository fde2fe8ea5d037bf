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
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.Portable;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The work of an import: it chooses the files, and has the destination stage their rows.
 *
 * @param managed null for a dataset
 */
public record Load(Input input, @Nullable ManagedTable managed, WriteOptions options)
    implements TableWrite.Work {
  public Load {
    options = Options.withImpliedMode(options);
    input = options.evolve() ? input.toBuilder().unionColumns(true).build() : input;
  }

  public JobResult run(Configuration conf, Path output, JobListener listener) throws IOException {
    return options.mode() == WriteMode.APPEND && (Options.loads(options) || managed != null)
        ? TableWrite.runUntilClear(conf, output, managed, options, listener, this)
        : TableWrite.run(conf, output, managed, options, listener, this);
  }

  @Override
  public TableWrite.@Nullable Staged stage(TableWrite write) throws IOException {
    Destination destination =
        managed == null
            ? DatasetDestination.of(write, options)
            : ManagedDestination.of(managed, write, options);
    Arrivals arrivals =
        options.incremental() ? Arrivals.find(input, write, options.onChange()) : null;
    if (arrivals != null && arrivals.isEmpty()) {
      write.runner().listener().notice("There are no new files.");
      return null;
    }
    ListedInput files = arrivals != null ? arrivals.files() : ListedInput.of(input, write.conf());
    Schema table = destination.columns();
    ScanPlan plan =
        table == null
            ? files.plan()
            : files.planToAppend(table, options.evolve() || options.portable());
    write.reads(plan, /* keepsRows= */ options.keep() == Keep.ALL && !options.portable());
    if (arrivals == null) {
      // An append is known by the user's own options, which a dataset's columns do not change.
      Object how = new TreeMap<>(input.options(write.conf()).stored());
      write.identify(
          options.keep() == Keep.ALL ? new Object[] {how} : new Object[] {how, options.keep()});
    }
    if (write.hasLanded()) {
      return null;
    }
    write
        .runner()
        .place(Stream.concat(Stream.of(plan), destination.otherScans().stream()).toList());
    TableWrite.Staged staged = write.runner().replanning(plan, destination::stage);
    Content content = staged.content();
    if (arrivals != null && table == null && content.paths().isEmpty()) {
      // Types that were inferred from no values would stay with the table.
      write.runner().listener().notice("There are no rows yet, so no table is made.");
      return null;
    }
    Amendment amendment =
        new Amendment(
            Options.limits(options),
            arrivals == null ? null : arrivals.addition(),
            content.amendment().merge(),
            options.overwritePartitions());
    return new TableWrite.Staged(content.with(amendment), staged.figures());
  }

  /** The columns of a plan's rows, in the types that the options ask for. */
  static Schema columnsOf(ScanPlan plan, WriteOptions options) {
    return options.portable() ? Portable.of(plan.schema()) : plan.schema();
  }

  /**
   * Refuses rows that cannot take a table's columns as they are. A computed column is converted to
   * its type.
   */
  static Schema unchanged(
      Schema table, Schema rows, ScanPlan plan, WriteOptions options, Target target)
      throws DataException {
    List<String> computed = Derivation.computedNames(plan.options());
    List<Column> given = new ArrayList<>();
    for (Column column : rows.columns()) {
      int at = table.find(column.name());
      boolean converts =
          at >= 0
              && (options.portable() || computed.stream().anyMatch(column.name()::equalsIgnoreCase))
              && Conversions.between(column.type(), table.column(at).type()) != null;
      given.add(converts ? table.column(at) : column);
    }
    if (plan.options().get(SharedOptions.UNION_COLUMNS)) {
      table.columns().stream().filter(column -> rows.find(column.name()) < 0).forEach(given::add);
    }
    AppendCheck.checkColumnsByName(target, table, Schema.of(given));
    return table;
  }

  static void requireKeyToKeep(WriteOptions options, List<String> index) {
    if (options.keep() != Keep.ALL && index.isEmpty()) {
      throw new UsageException(
          "WriteOptions.withKeep() keeps one row for each key, so it needs WriteOptions.withIndex().");
    }
  }
}
