package dev.inlay.dataset;

import dev.inlay.dataset.internal.plan.Collating;
import dev.inlay.dataset.internal.plan.Columns;
import dev.inlay.dataset.internal.plan.Concatenation;
import dev.inlay.dataset.internal.plan.Forecast;
import dev.inlay.dataset.internal.plan.Grouping;
import dev.inlay.dataset.internal.plan.Joining;
import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Ordering;
import dev.inlay.dataset.internal.plan.Origins;
import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.plan.Repartitioning;
import dev.inlay.dataset.internal.plan.Shifting;
import dev.inlay.dataset.internal.plan.Slicing;
import dev.inlay.dataset.internal.plan.Step;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.dataset.internal.run.Actions;
import dev.inlay.dataset.internal.run.ClientCursor;
import dev.inlay.dataset.internal.run.Saving;
import dev.inlay.dataset.internal.run.Settings;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.Scan;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A list of partitions with an index, and the steps to apply to them. Immutable and lazy: a step
 * checks its arguments and returns a new dataset, and only a method that declares {@link
 * IOException} touches a file. A wrong argument is a {@link UsageException}.
 *
 * <pre>{@code
 * Dataset.open(conf, new Path("stars"))
 *     .slice(Key.of("g"), Key.of("r"))
 *     .select("band", "mjd", "flux")
 *     .write(new Path("green"));
 * }</pre>
 */
public final class Dataset {
  /** The most rows that {@link #collect()} takes. */
  public static final int DEFAULT_COLLECT_LIMIT = 1_000_000;

  private final Node node;
  private final Settings settings;

  private Dataset(Node node, Settings settings) {
    this.node = node;
    this.settings = settings;
  }

  /** Opens a dataset, or else whatever {@link Input#of} finds at this path. */
  public static Dataset open(Configuration conf, Path path) throws IOException {
    return open(conf, Input.of(path));
  }

  /**
   * Opens any input. A dataset keeps its files as partitions, and as much of its index as is read
   * unchanged. A Parquet file is one partition, unless the input has options. Anything else has no
   * index, and is cut into partitions by size.
   */
  public static Dataset open(Configuration conf, Input input) throws IOException {
    Settings settings = Settings.of(conf);
    return new Dataset(Origins.of(ScanPlan.of(input, settings.conf()), input.toString()), settings);
  }

  /** Opens the rows of a scan, as {@link #open(Configuration, Input)} does. It touches no file. */
  public static Dataset open(Configuration conf, Scan scan) throws IOException {
    return new Dataset(Origins.of((ScanPlan) scan, "a scan"), Settings.of(conf));
  }

  /** A table as one partition, with these index columns. Its rows keep their order. */
  public static Dataset of(Configuration conf, Table table, String... index) {
    return new Dataset(Origins.of(table.content(), List.of(index)), Settings.of(conf));
  }

  /** The columns. A type inferred from text may yet widen when the text is read. */
  public Schema schema() {
    return node.shape().schema();
  }

  /** The columns that bounds, slices and joins refer to; perhaps none. */
  public List<String> indexColumns() {
    return node.shape().index();
  }

  /** The rows in each partition, if those are known without a job. */
  public Optional<List<Long>> sizes() {
    return Forecast.of(node).ofEachPart(Part::rows);
  }

  /** For each partition a key that none of its rows is below, if those are known without a job. */
  public Optional<List<Key>> lowerBounds() {
    return Forecast.of(node).ofEachPart(Part::lower);
  }

  /** For each partition a key that none of its rows is above, if those are known without a job. */
  public Optional<List<Key>> upperBounds() {
    return Forecast.of(node).ofEachPart(Part::upper);
  }

  /** Whether the bounds prove that no two partitions' keys overlap. */
  public boolean isDisjoint() {
    return Forecast.of(node).layout().map(Ordering::isDisjoint).orElse(false);
  }

  /** Whether the rows are certain to come in index order, from the first partition to the last. */
  public boolean isSorted() {
    return Forecast.of(node).isSorted();
  }

  /** The steps and jobs that a write would run, and the files that are pruned. Runs nothing. */
  public String explain() {
    return Forecast.of(node).explainWrite();
  }

  /**
   * The number of partitions. If that depends on a job, as after {@link #repartition}, the job runs
   * once, and its files are kept for as long as this dataset is in use.
   */
  public int partitionCount() throws IOException {
    return Actions.settle(node, settings).parts().size();
  }

  /** The partition at a position from 0, as a dataset. See {@link #partitionCount}. */
  public Dataset partition(int position) throws IOException {
    return partitions().get(position);
  }

  /** Every {@link #partition}, in order. */
  public List<Dataset> partitions() throws IOException {
    int count = partitionCount();
    return new AbstractList<>() {
      @Override
      public Dataset get(int position) {
        Objects.checkIndex(position, count);
        return then("partition " + position, (layout, planner) -> layout.only(position));
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  /** The rows from one key up to but not including another. Either may be null, or a prefix. */
  public Dataset slice(@Nullable Key from, @Nullable Key to) {
    return slice(KeyRange.of(from, to));
  }

  /** The rows whose keys lie in a range. No file outside it is opened. */
  public Dataset slice(KeyRange range) {
    return then("slice " + Slicing.describe(range), new Slicing(range));
  }

  /** These columns, in this order. The index is cut short at its first column that is dropped. */
  public Dataset select(String... columns) {
    return select(List.of(columns));
  }

  /** See {@link #select(String...)}. */
  public Dataset select(List<String> columns) {
    List<String> names = List.copyOf(columns);
    return then(
        "select " + names,
        Step.relabelling(layout -> Columns.select(layout, names), /* byPosition= */ false));
  }

  /** Renames columns, all at once, from each key to its value. The index follows. */
  public Dataset rename(Map<String, String> names) {
    Map<String, String> changes = new LinkedHashMap<>(names);
    return then(
        "rename " + changes,
        Step.relabelling(layout -> Columns.rename(layout, changes), /* byPosition= */ true));
  }

  /** The rows that pass a test. */
  public Dataset filter(RowPredicate test) {
    SerializedValue serialized = SerializedValue.of(test, "The function of filter");
    return then("filter", (layout, planner) -> Columns.filter(layout, serialized));
  }

  /** See {@link #withColumn(Column, RowFunction)}; the column is nullable. */
  public Dataset withColumn(String name, Type type, RowFunction function) {
    return withColumn(Column.of(name, type), function);
  }

  /** Adds a computed column at the end, or in place of the one with exactly its name. */
  public Dataset withColumn(Column column, RowFunction function) {
    SerializedValue serialized =
        SerializedValue.of(function, "The function of the column \"" + column.name() + '"');
    return then(
        "compute " + column, (layout, planner) -> Columns.derive(layout, column, serialized));
  }

  /** Applies a function that keeps the columns to each partition. */
  public Dataset map(PartitionFunction function) {
    return map(function, MapOptions.defaults());
  }

  /** Applies a function to each partition. */
  public Dataset map(PartitionFunction function, MapOptions options) {
    return then("map", options.toStep(function));
  }

  /** See {@link #reindex(List)}. */
  public Dataset reindex(String... columns) throws IOException {
    return reindex(List.of(columns));
  }

  /**
   * Sets the index, and measures now the sizes and bounds that are not known, dropping partitions
   * that prove empty. No row moves. A prefix of a known index needs no job.
   */
  public Dataset reindex(List<String> columns) throws IOException {
    Dataset measured = withIndex(columns).then("measure", Step.keepingRows(Collating::measured));
    Actions.settle(measured.node, settings);
    return measured;
  }

  /** See {@link #withIndex(List)}. */
  public Dataset withIndex(String... columns) {
    return withIndex(List.of(columns));
  }

  /** As {@link #reindex}, but measures nothing; a write always does. It does not sort. */
  public Dataset withIndex(List<String> columns) {
    List<String> names = List.copyOf(columns);
    return then(
        "index by " + names,
        Step.keepingRows(
            Step.relabelling(layout -> layout.withIndex(names), /* byPosition= */ false)));
  }

  /** Sorts by the index into partitions of at most so many rows, unless they hold one key. */
  public Dataset repartition(long rowsPerPartition) {
    return repartition(WriteOptions.defaults().withRowsPerPartition(rowsPerPartition));
  }

  /**
   * Sorts and cuts as an import does, by the options' limits, sample fraction and seed. The index
   * is theirs, or else this dataset's; with neither, rows keep their order.
   */
  public Dataset repartition(WriteOptions options) {
    return then("repartition", new Repartitioning(options));
  }

  /** Merges whole partitions, in order of their bounds, until each but the last has enough rows. */
  public Dataset collate(long leastRows) {
    return then("collate to " + leastRows + " rows", new Collating(leastRows));
  }

  /**
   * Joins on the index, which both sides have to share. The result is sorted, and has the index,
   * this side's other columns and then the right side's; one whose name is taken gains {@code
   * _right}. A key with a null matches nothing.
   */
  public Dataset join(Dataset right, JoinType type) {
    String description = type.name().toLowerCase(Locale.ROOT) + " join";
    return new Dataset(
        Node.of(description, List.of(node, right.node), new Joining(type)), settings);
  }

  /** See {@link #concat(List)}. */
  public Dataset concat(Dataset... others) {
    return concat(List.of(others));
  }

  /** This dataset's partitions and then the others'. All need the same columns and index. */
  public Dataset concat(List<Dataset> others) {
    List<Node> all = new ArrayList<>(List.of(node));
    others.forEach(other -> all.add(other.node));
    return new Dataset(Node.of("concat", all, new Concatenation()), settings);
  }

  /** See {@link #groupBy(List, List)}. */
  public Dataset groupBy(List<String> columns, Aggregate... aggregates) {
    return groupBy(columns, List.of(aggregates));
  }

  /**
   * One row for each distinct key of these columns, sorted and indexed by them; with no columns,
   * one row in all. A prefix of a sorted dataset's index needs no shuffle.
   */
  public Dataset groupBy(List<String> columns, List<Aggregate> aggregates) {
    return then("group by " + columns, new Grouping(List.copyOf(columns), List.copyOf(aggregates)));
  }

  /**
   * Sorts by the index if need be, and adds a column with another's value so many rows earlier, or
   * null. Rows with equal keys, as all are without an index, keep their order.
   */
  public Dataset lag(String column, int rows, String name) {
    return then("lag " + column, new Shifting(column, rows, /* ahead= */ false, name));
  }

  /** As {@link #lag}, with the value so many rows later. */
  public Dataset lead(String column, int rows, String name) {
    return then("lead " + column, new Shifting(column, rows, /* ahead= */ true, name));
  }

  /** How many tasks this dataset and those made from it run at once; by default one a core. */
  public Dataset withParallelism(Parallelism parallelism) {
    Configuration conf = new Configuration(settings.conf());
    parallelism.applyTo(conf);
    return new Dataset(node, new Settings(conf, settings.progress(), settings.listener()));
  }

  /** Who hears of completed partitions; by default nobody. */
  public Dataset withProgress(ProgressListener progress) {
    return new Dataset(node, new Settings(settings.conf(), progress, settings.listener()));
  }

  /** Who hears warnings, and the progress of all jobs together; by default nobody. */
  public Dataset withListener(JobListener listener) {
    return new Dataset(node, new Settings(settings.conf(), settings.progress(), listener));
  }

  /** Streams the rows to this process. Close the cursor, which deletes any scratch files. */
  public RowCursor read() throws IOException {
    return Actions.read(node, settings, Long.MAX_VALUE);
  }

  /** The rows in memory, or a refusal if there are more than {@link #DEFAULT_COLLECT_LIMIT}. */
  public Table collect() throws IOException {
    return collect(DEFAULT_COLLECT_LIMIT);
  }

  /** The rows in memory, or a refusal if there are more than this or than a {@link Table} holds. */
  public Table collect(int limit) throws IOException {
    try (ClientCursor rows = Actions.read(node, settings, limit)) {
      return Table.from(rows.schema(), rows);
    }
  }

  /** Writes a new dataset, and opens it. */
  public Dataset write(Path folder) throws IOException {
    return write(folder, WriteOptions.defaults());
  }

  /** As {@link #save}, and opens the dataset that the folder then holds. */
  public Dataset write(Path folder, WriteOptions options) throws IOException {
    save(folder, options);
    return new Dataset(Origins.ofDataset(folder, settings.conf()), settings);
  }

  /**
   * Writes one file for each partition that has rows, after a {@link #repartition} if the options
   * have an index or a limit. The result appears whole or not at all, and may replace a dataset
   * that this one reads. Interrupting the thread stops the job and cleans up.
   */
  public JobResult save(Path folder, WriteOptions options) throws IOException {
    return Saving.save(node, settings, folder, options);
  }

  @Override
  public String toString() {
    return "A dataset of " + schema() + ", indexed by " + indexColumns();
  }

  private Dataset then(String description, Step step) {
    return new Dataset(node.then(description, step), settings);
  }
}
