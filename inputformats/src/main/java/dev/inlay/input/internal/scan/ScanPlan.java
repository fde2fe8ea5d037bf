package dev.inlay.input.internal.scan;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.Scan;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.input.internal.listing.TableColumns;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.internal.rejects.Ledger;
import dev.inlay.input.internal.rejects.Policy;
import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.input.internal.rows.Revision;
import dev.inlay.input.internal.rows.RowCheck;
import dev.inlay.input.internal.rows.RowFilter;
import dev.inlay.input.internal.task.PlannedJob;
import dev.inlay.input.internal.task.TaskPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.fs.Tokens;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.internal.value.Angles;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The one implementation of {@link Scan}, with what Inlay's own jobs need besides. Immutable. */
public final class ScanPlan implements Scan {
  private static final int MOST_REVISIONS = 100;

  private final Contents contents;
  private final List<InputFile> files;
  private final ReaderFactory readers;
  private final List<String> warnings;
  private final int revisions;

  ScanPlan(Contents contents, ReaderFactory readers, List<String> warnings, int revisions) {
    this.contents = contents.passing(readers.filter());
    this.files = this.contents.files().stream().map(ListedFile::file).toList();
    this.readers = readers;
    this.warnings = List.copyOf(warnings);
    this.revisions = revisions;
  }

  /** Lists the files, infers or reads their schemas and unifies them, or refuses the input. */
  public static ScanPlan of(Input input, Configuration conf) throws IOException {
    return ListedInput.of(input, conf).plan();
  }

  /** A plan for Parquet files that Inlay has just written, whose columns and facts are known. */
  public static ScanPlan ofWritten(
      Map<Path, Partition> files, Schema schema, List<String> index, Configuration conf) {
    return Planner.planKnown(files, schema, index, ReadOptions.of(conf, Map.of()), Map.of());
  }

  /**
   * The same, where some are files of a dataset, or lie in partition folders under {@code staging}.
   */
  public static ScanPlan ofKnown(
      Map<Path, Partition> files,
      Schema schema,
      TableSnapshot dataset,
      Path staging,
      ReadOptions options) {
    TableColumns columns = new TableColumns(schema, dataset.partitionBy());
    return Planner.planKnown(
        files, schema, List.of(), options, Map.of(dataset.folder(), columns, staging, columns));
  }

  @Override
  public List<String> indexColumns() {
    return contents.index().stream().takeWhile(schema().names()::contains).toList();
  }

  /** Each table among the input's paths, in the state in which it is read. */
  public List<TableSnapshot> tables() {
    return contents.tables();
  }

  /** The {@link #files}, with what their tables know of them. */
  public List<ListedFile> listedFiles() {
    return contents.files();
  }

  /** Whether the input is one table, and none of its values is converted. */
  public boolean readsTableAsStored() {
    return contents.asStored();
  }

  /** Whether some types were inferred from a sample, and so may prove too narrow. */
  public boolean infersTypes() {
    return files.stream().anyMatch(file -> format(file) instanceof InferringFormat);
  }

  /** Looks up the files that a table listed, for a caller that opens none of them. */
  public void requireFilesAsListed() throws IOException {
    Parallel.map(
        tables().isEmpty() ? List.of() : files,
        file -> {
          readers.requireAsListed(file);
          return file;
        });
  }

  /** Refuses a scan that was planned with no output in mind, and came upon this one's files. */
  public void requireNoFileOf(Path output) throws IOException {
    OwnOutput own = new OwnOutput(List.of(output), options().configuration());
    for (Path path : contents.paths()) {
      if (own.holds(path)) {
        return;
      }
    }
    for (InputFile file : files) {
      if (own.holdsFile(file.path())) {
        throw new UsageException(
            "The output %s lies inside the input, so its earlier rows would be read again. Write somewhere else, or name it among the inputs."
                .formatted(PathText.of(output)));
      }
    }
  }

  /** Whether a predicate may drop rows. */
  public boolean isFiltered() {
    return !readers.filter().passesAll();
  }

  @Override
  public Schema schema() {
    return readers.schema();
  }

  @Override
  public List<InputFile> files() {
    return files;
  }

  /** The stored size of all files. */
  public long bytes() {
    return files.stream().mapToLong(file -> file.whole().length()).sum();
  }

  /** For the user, each a sentence. After {@link #revise} they say only what changed. */
  @Override
  public List<String> warnings() {
    return warnings;
  }

  public ReadOptions options() {
    return readers.options();
  }

  public DataPolicy policy() {
    return readers.policy();
  }

  @Override
  public ScanPlan select(List<String> columns) {
    return with(readers.select(columns));
  }

  @Override
  public ScanPlan within(List<String> columns, KeyRange range) {
    return with(readers.within(columns, range));
  }

  @Override
  public ScanPlan where(String condition) {
    return with(readers.withOptions(options -> RowFilter.withCondition(options, condition)));
  }

  /**
   * A plan with a table's columns. Each of its own has to be convertible to the one of its name.
   *
   * @param cuts whether a timestamp may lose digits on the way
   * @param steering derivations of further columns from the table's
   */
  public ScanPlan fittedTo(Schema table, boolean cuts, List<String> steering) {
    return with(readers.fittedTo(table, cuts, steering));
  }

  /**
   * A plan that gives a column of angles in degrees, as {@link Angles#toDegrees} makes them of a
   * unit.
   */
  public ScanPlan inDegrees(String column, String unit) {
    return with(readers.withOptions(options -> ReaderFactory.withDegrees(options, column, unit)));
  }

  public ScanPlan withoutWarnings() {
    return new ScanPlan(contents, readers, List.of(), revisions);
  }

  /** A plan that stops at a bad record. */
  public ScanPlan strict() {
    return with(
        readers.withOptions(options -> options.with(SharedOptions.ON_ERROR.name(), "strict")));
  }

  /** A plan that passes over bad records, for a job that leaves them to a later one. */
  public ScanPlan lenient() {
    return with(
        readers.withOptions(options -> options.with(SharedOptions.ON_ERROR.name(), "lenient")));
  }

  /** A {@link #lenient} plan whose readers may guess where a record starts. */
  public ScanPlan forSampling() {
    return with(readers.withOptions(ReadOptions::forSampling)).lenient();
  }

  /** A plan under which a row that fails this check is a bad record. */
  public ScanPlan withCheck(Class<? extends RowCheck> check, List<String> arguments) {
    return with(
        readers.withOptions(
            options ->
                options.withNotes(
                    options
                        .notes()
                        .with(ReaderFactory.CHECK, check.getName())
                        .withList(ReaderFactory.CHECK_ARGUMENTS, arguments))));
  }

  private ScanPlan with(ReaderFactory changed) {
    return new ScanPlan(contents, changed, warnings, revisions);
  }

  public Format format(InputFile file) {
    return readers.format(file);
  }

  /** The format's facts about a file. */
  public Map<String, String> describe(InputFile file) throws IOException {
    return FileErrors.naming(file, () -> format(file).describe(file, readers.options(file)));
  }

  public Splitting splitting(InputFile file) throws IOException {
    if (!Store.canSeek(file.path())
        || file.member() != null
        || (file.isCompressed() && !format(file).splitsCompressed())
        || !options().get(SharedOptions.SPLIT)
        || options().get(SharedOptions.READ_WHOLE).contains(file.toString())) {
      return Splitting.NONE;
    }
    return FileErrors.naming(file, () -> format(file).splitting(file, readers.options(file)));
  }

  /** Splits of about this size, or of Hadoop's maximum if that is less, in input order. */
  @Override
  public List<TupleSplit> splits(long targetBytes) throws IOException {
    if (targetBytes < 1) {
      throw new UsageException("A split's size has to be at least 1 byte.");
    }
    return Splitter.split(this, targetBytes);
  }

  /** A split of any parts. Its ordinal will be its place in the list that {@link #applyTo} gets. */
  public TupleSplit splitOf(List<FilePart> parts) throws IOException {
    return Splitter.splitOf(-1, parts, options().configuration());
  }

  /** Rows of {@link #schema}. No policy is applied: a {@link BadRecordException} passes through. */
  public RowReader open(FilePart part) throws IOException {
    return readers.open(part);
  }

  /**
   * Makes these splits the job's input. Jobs that each read some of one call's {@link #splits}
   * share their record numbers and error limit if they share the scratch folder.
   */
  public void applyTo(Job job, List<TupleSplit> splits, Path scratchFolder) throws IOException {
    Tokens.obtain(job, Stream.concat(Stream.of(scratchFolder), paths()));
    PlannedJob.store(job, readers, splits, scratchFolder);
  }

  /**
   * Splits for someone else's job. Each carries the plan, because MultipleInputs and Spark drop
   * what an InputFormat adds to the configuration.
   */
  public List<TupleSplit> standaloneSplits(long targetBytes) throws IOException {
    List<TupleSplit> splits = splits(targetBytes);
    String id = UUID.randomUUID().toString().substring(0, 8);
    Path ledger = new Path(Ledger.PREFIX + id);
    if (Policy.of(options()).setsAside()) {
      ledger = new Path(rejectsFolder(), ledger);
    }
    byte[] plan = new TaskPlan(readers, ledger, splits.size(), true).encode();
    return splits.stream().map(split -> split.carrying(plan)).toList();
  }

  /** Gives someone else's job the delegation tokens that its {@link #standaloneSplits} need. */
  public void obtainTokens(JobContext job) throws IOException {
    boolean setsAside = Policy.of(options()).setsAside();
    Tokens.obtain(job, setsAside ? Stream.concat(Stream.of(rejectsFolder()), paths()) : paths());
  }

  private Stream<Path> paths() {
    return files.stream().map(InputFile::path);
  }

  private Path rejectsFolder() throws IOException {
    Configuration conf = options().configuration();
    Path folder =
        options()
            .find(SharedOptions.REJECTS_DIR)
            .or(
                () ->
                    Optional.ofNullable(conf.get(FileOutputFormat.OUTDIR))
                        .map(output -> new Path(output, TableLayout.REJECTS)))
            .orElseThrow(
                () ->
                    new UsageException(
                        "The controlled policy needs a folder for bad records, and the job has no"
                            + " output folder. Set inlay.input.rejects-dir."));
    return folder.getFileSystem(conf).makeQualified(folder);
  }

  /**
   * A plan that gets past what the last attempt's readers met.
   *
   * @throws DataException with a reader's message, if nothing is left to change
   */
  public ScanPlan revise(List<ReplanException> causes) throws IOException {
    List<String> changes = new ArrayList<>();
    ReaderFactory revised = Revision.of(readers, files, causes, changes);
    if (revisions == MOST_REVISIONS || Arrays.equals(revised.encode(), readers.encode())) {
      throw new DataException(String.valueOf(causes.get(0).getMessage()));
    }
    return new ScanPlan(contents, revised, changes, revisions + 1);
  }

  /**
   * After a job that {@link #applyTo} set up has succeeded, writes its reject files into the
   * scratch folder and returns them, in input order.
   *
   * @throws DataException if there are more bad records than the policy allows
   */
  public static List<Path> collectRejects(Configuration jobConf) throws IOException {
    TaskPlan plan = PlannedJob.plan(jobConf);
    Policy policy = Policy.of(plan.readers().options());
    return policy.setsAside()
        ? new Ledger(plan.ledger(), jobConf).collect(plan.ledger().getParent(), policy)
        : List.of();
  }

  /** How the files are read, without the list of them. */
  public ReaderFactory readers() {
    return readers;
  }
}
