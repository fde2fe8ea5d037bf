package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.fs.Tokens;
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

/** An input whose files are listed and whose schema is settled. Immutable. */
public final class ScanPlan {
  private static final int MOST_REVISIONS = 100;

  private final List<InputFile> files;
  private final ReaderFactory readers;
  private final List<String> warnings;
  private final int revisions;

  ScanPlan(List<InputFile> files, ReaderFactory readers, List<String> warnings, int revisions) {
    this.files = List.copyOf(files);
    this.readers = readers;
    this.warnings = List.copyOf(warnings);
    this.revisions = revisions;
  }

  /** Lists the files, infers or reads their schemas and unifies them, or refuses the input. */
  public static ScanPlan of(Input input, Configuration conf) throws IOException {
    return Planner.plan(input.paths(), input.options(conf));
  }

  public Schema schema() {
    return readers.schema();
  }

  /** In input order. A key range may have left none. */
  public List<InputFile> files() {
    return files;
  }

  /** The stored size of all files. */
  public long bytes() {
    return files.stream().mapToLong(InputFile::length).sum();
  }

  /** For the user, each a sentence. After {@link #revise} they say only what changed. */
  public List<String> warnings() {
    return warnings;
  }

  public ReadOptions options() {
    return readers.options();
  }

  public DataPolicy policy() {
    return Policy.of(options()).kind();
  }

  /** A plan that reads only these columns. */
  public ScanPlan select(List<String> columns) {
    return with(readers.select(schema().select(columns).names()));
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
    return new ScanPlan(files, changed, warnings, revisions);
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
        || (file.isCompressed() && !format(file).splitsCompressed())
        || !options().get(SharedOptions.SPLIT)
        || options().get(SharedOptions.READ_WHOLE).contains(file.toString())) {
      return Splitting.NONE;
    }
    return FileErrors.naming(file, () -> format(file).splitting(file, readers.options(file)));
  }

  /** Splits of about this size, or of Hadoop's maximum if that is less, in input order. */
  public List<TupleSplit> splits(long targetBytes) throws IOException {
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
                        .map(output -> new Path(output, "_rejects")))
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
    return new ScanPlan(files, revised, changes, revisions + 1);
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

  ReaderFactory readers() {
    return readers;
  }
}
