package dev.inlay.job;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import java.util.List;
import java.util.Locale;

/**
 * How a job writes a dataset. Immutable: each {@code with} method returns a changed copy.
 *
 * <pre>{@code
 * WriteOptions sorted =
 *     WriteOptions.defaults().withIndex(List.of("band", "mjd")).withRowsPerPartition(1_000_000);
 * ImportJob.of(Input.of(new Path("stars.fits")), new Path("stars"), sorted).run(conf);
 * }</pre>
 */
public final class WriteOptions {
  private ParquetSettings files = ParquetSettings.DEFAULTS;
  private double sampleFraction;
  private long seed;
  private WriteMode mode = WriteMode.CREATE;
  private boolean resume;
  private boolean incremental;
  private OnChange onChange = OnChange.FAIL;
  private boolean evolve;
  private Keep keep = Keep.ALL;
  private List<String> partitionBy = List.of();
  private boolean overwritePartitions;
  private boolean portable;

  private WriteOptions() {}

  /** A new dataset with no index, in zstd files of at most 256 MiB. */
  public static WriteOptions defaults() {
    return new WriteOptions();
  }

  private WriteOptions copy(ParquetSettings changed) {
    WriteOptions copy = new WriteOptions();
    copy.files = changed;
    copy.sampleFraction = sampleFraction;
    copy.seed = seed;
    copy.mode = mode;
    copy.resume = resume;
    copy.incremental = incremental;
    copy.onChange = onChange;
    copy.evolve = evolve;
    copy.keep = keep;
    copy.partitionBy = partitionBy;
    copy.overwritePartitions = overwritePartitions;
    copy.portable = portable;
    return copy;
  }

  /**
   * Sorts by these columns, and keeps equal keys in one file. By default rows keep their order. The
   * index of {@code Dataset.withIndex} and of the Parquet builder only records bounds, and does not
   * sort.
   */
  public WriteOptions withIndex(List<String> index) {
    return copy(files.withIndex(index));
  }

  /** The most rows in a file that has more than one key. */
  public WriteOptions withRowsPerPartition(long rowsPerPartition) {
    require(rowsPerPartition > 0, "WriteOptions.withRowsPerPartition() has to be at least 1.");
    return copy(files.withLimits(rowsPerPartition, files.byteLimit()));
  }

  /** The most bytes on disk in a file that has more than one key. With neither limit, 256 MiB. */
  public WriteOptions withBytesPerPartition(long bytesPerPartition) {
    require(bytesPerPartition > 0, "WriteOptions.withBytesPerPartition() has to be at least 1.");
    return copy(files.withLimits(files.rowLimit(), bytesPerPartition));
  }

  /**
   * How much of the input to sample for ranges; by default a few megabytes, or more of a very large
   * input. It bears on how evenly tasks are loaded, and never on the limits.
   */
  public WriteOptions withSampleFraction(double sampleFraction) {
    require(
        sampleFraction > 0 && sampleFraction <= 1,
        "WriteOptions.withSampleFraction() has to be above 0 and at most 1.");
    WriteOptions copy = copy(files);
    copy.sampleFraction = sampleFraction;
    return copy;
  }

  /** Chooses the sample; 0 by default. The same input, options and seed give the same files. */
  public WriteOptions withSeed(long seed) {
    WriteOptions copy = copy(files);
    copy.seed = seed;
    return copy;
  }

  /** {@code zstd} (the default), {@code snappy}, {@code gzip}, {@code lz4} or {@code none}. */
  public WriteOptions withCompression(String compression) {
    return copy(
        files.withCodec(
            ConfValues.parse("WriteOptions.withCompression()", compression, Codec::named)));
  }

  /**
   * {@code plain} (the default) uses dictionaries and plain values, which every reader has. {@code
   * compact} also allows delta and byte-stream split encodings, for smaller files.
   */
  public WriteOptions withEncoding(String encoding) {
    return copy(
        files.withEncodings(
            ConfValues.parse("WriteOptions.withEncoding()", encoding, Encodings::named)));
  }

  /**
   * The columns that get a Bloom filter, by which other readers skip row groups; none by default.
   */
  public WriteOptions withBloomFilters(List<String> columns) {
    return copy(files.withBloomFilters(columns));
  }

  /** What to do if the output exists. By default the job is refused. */
  public WriteOptions withMode(WriteMode mode) {
    WriteOptions copy = copy(files);
    copy.mode = mode;
    return copy;
  }

  /**
   * Whether to reuse what a killed run of the same job finished; false by default. An append then
   * adds nothing if the same one has already landed.
   */
  public WriteOptions withResume(boolean resume) {
    WriteOptions copy = copy(files);
    copy.resume = resume;
    return copy;
  }

  /**
   * Whether an import reads only the files that it has not yet loaded into the dataset, which it
   * creates or appends to; false by default. Such an import can be run again at any time.
   */
  public WriteOptions withIncremental(boolean incremental) {
    WriteOptions copy = copy(files);
    copy.incremental = incremental;
    return copy;
  }

  /** What an incremental import does with a loaded file that has changed. By default it fails. */
  public WriteOptions withOnChange(OnChange onChange) {
    WriteOptions copy = copy(files);
    copy.onChange = onChange;
    return copy;
  }

  /**
   * Whether an import's files may differ in their columns, and an append may add columns and widen
   * types; false by default. The dataset's older files stay as they are.
   */
  public WriteOptions withEvolve(boolean evolve) {
    WriteOptions copy = copy(files);
    copy.evolve = evolve;
    return copy;
  }

  /**
   * Which rows of one index key an import keeps; by default all. An append then rewrites the files
   * whose bounds hold a new key.
   */
  public WriteOptions withKeep(Keep keep) {
    WriteOptions copy = copy(files);
    copy.keep = keep;
    return copy;
  }

  /**
   * Keeps these columns in the names of folders, as Hive and Spark do; none by default. Rows are
   * sorted by the index within each folder. An append takes the table's.
   */
  public WriteOptions withPartitionBy(List<String> columns) {
    WriteOptions copy = copy(files);
    copy.partitionBy = List.copyOf(columns);
    return copy;
  }

  /**
   * Whether the write replaces the partitions that get rows, and keeps the others; false by
   * default.
   */
  public WriteOptions withOverwritePartitions(boolean overwritePartitions) {
    WriteOptions copy = copy(files);
    copy.overwritePartitions = overwritePartitions;
    return copy;
  }

  /** Whether an import converts the types that Spark 3, Hive or Trino lack; false by default. */
  public WriteOptions withPortable(boolean portable) {
    WriteOptions copy = copy(files);
    copy.portable = portable;
    return copy;
  }

  /** See {@link #withPartitionBy}. */
  public List<String> partitionBy() {
    return partitionBy;
  }

  /** See {@link #withOverwritePartitions}. */
  public boolean overwritePartitions() {
    return overwritePartitions;
  }

  /** See {@link #withPortable}. */
  public boolean portable() {
    return portable;
  }

  /** See {@link #withIncremental}. */
  public boolean incremental() {
    return incremental;
  }

  /** See {@link #withOnChange}. */
  public OnChange onChange() {
    return onChange;
  }

  /** See {@link #withEvolve}. */
  public boolean evolve() {
    return evolve;
  }

  /** See {@link #withKeep}. */
  public Keep keep() {
    return keep;
  }

  /** See {@link #withIndex}. */
  public List<String> index() {
    return files.index();
  }

  /** See {@link #withRowsPerPartition}; {@code Long.MAX_VALUE} if not set. */
  public long rowsPerPartition() {
    return files.rowLimit();
  }

  /** See {@link #withBytesPerPartition}; {@code Long.MAX_VALUE} if not set. */
  public long bytesPerPartition() {
    return files.byteLimit();
  }

  /** See {@link #withSampleFraction}; 0 if not set. */
  public double sampleFraction() {
    return sampleFraction;
  }

  /** See {@link #withSeed}. */
  public long seed() {
    return seed;
  }

  /** See {@link #withCompression}. */
  public String compression() {
    return files.codec().name().toLowerCase(Locale.ROOT);
  }

  /** See {@link #withEncoding}. */
  public String encoding() {
    return files.encodings().name().toLowerCase(Locale.ROOT);
  }

  /** See {@link #withBloomFilters}. */
  public List<String> bloomFilters() {
    return files.bloomFilters();
  }

  /** See {@link #withMode}. */
  public WriteMode mode() {
    return mode;
  }

  /** See {@link #withResume}. */
  public boolean resume() {
    return resume;
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }
}
