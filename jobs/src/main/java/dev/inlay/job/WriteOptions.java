package dev.inlay.job;

import dev.inlay.error.UsageException;
import dev.inlay.output.WriteMode;
import dev.inlay.output.parquet.internal.page.Codec;
import java.util.List;
import java.util.Locale;

/** How a job writes a dataset. Immutable: each {@code with} method returns a changed copy. */
public final class WriteOptions {
  private List<String> index = List.of();
  private long rowsPerPartition = Long.MAX_VALUE;
  private long bytesPerPartition = Long.MAX_VALUE;
  private double sampleFraction;
  private long seed;
  private String compression = "zstd";
  private List<String> bloomFilters = List.of();
  private WriteMode mode = WriteMode.CREATE;
  private boolean resume;

  private WriteOptions() {}

  /** A new dataset with no index, in zstd files of at most 256 MiB. */
  public static WriteOptions defaults() {
    return new WriteOptions();
  }

  private WriteOptions copy() {
    WriteOptions copy = new WriteOptions();
    copy.index = index;
    copy.rowsPerPartition = rowsPerPartition;
    copy.bytesPerPartition = bytesPerPartition;
    copy.sampleFraction = sampleFraction;
    copy.seed = seed;
    copy.compression = compression;
    copy.bloomFilters = bloomFilters;
    copy.mode = mode;
    copy.resume = resume;
    return copy;
  }

  /** Sorts by these columns, and keeps equal keys in one file. By default rows keep their order. */
  public WriteOptions withIndex(List<String> index) {
    WriteOptions copy = copy();
    copy.index = List.copyOf(index);
    return copy;
  }

  /** The most rows in a file that has more than one key. */
  public WriteOptions withRowsPerPartition(long rowsPerPartition) {
    require(rowsPerPartition > 0, "--rows-per-partition has to be at least 1.");
    WriteOptions copy = copy();
    copy.rowsPerPartition = rowsPerPartition;
    return copy;
  }

  /** The most bytes on disk in a file that has more than one key. With neither limit, 256 MiB. */
  public WriteOptions withBytesPerPartition(long bytesPerPartition) {
    require(bytesPerPartition > 0, "--bytes-per-partition has to be at least 1.");
    WriteOptions copy = copy();
    copy.bytesPerPartition = bytesPerPartition;
    return copy;
  }

  /**
   * How much of the input to sample for ranges; by default a few megabytes, or more of a very large
   * input. It bears on how evenly tasks are loaded, and never on the limits.
   */
  public WriteOptions withSampleFraction(double sampleFraction) {
    require(
        sampleFraction > 0 && sampleFraction <= 1,
        "--sample-fraction has to be above 0 and at most 1.");
    WriteOptions copy = copy();
    copy.sampleFraction = sampleFraction;
    return copy;
  }

  /** Chooses the sample; 0 by default. The same input, options and seed give the same files. */
  public WriteOptions withSeed(long seed) {
    WriteOptions copy = copy();
    copy.seed = seed;
    return copy;
  }

  /** {@code zstd} (the default), {@code snappy}, {@code gzip}, {@code lz4} or {@code none}. */
  public WriteOptions withCompression(String compression) {
    WriteOptions copy = copy();
    copy.compression = Codec.named(compression).name().toLowerCase(Locale.ROOT);
    return copy;
  }

  /**
   * The columns that get a Bloom filter, by which other readers skip row groups; none by default.
   */
  public WriteOptions withBloomFilters(List<String> columns) {
    WriteOptions copy = copy();
    copy.bloomFilters = List.copyOf(columns);
    return copy;
  }

  /** What to do if the output exists. By default the job is refused. */
  public WriteOptions withMode(WriteMode mode) {
    WriteOptions copy = copy();
    copy.mode = mode;
    return copy;
  }

  /** Whether to reuse what a killed run of the same job finished; false by default. */
  public WriteOptions withResume(boolean resume) {
    WriteOptions copy = copy();
    copy.resume = resume;
    return copy;
  }

  /** See {@link #withIndex}. */
  public List<String> index() {
    return index;
  }

  /** See {@link #withRowsPerPartition}; {@code Long.MAX_VALUE} if not set. */
  public long rowsPerPartition() {
    return rowsPerPartition;
  }

  /** See {@link #withBytesPerPartition}; {@code Long.MAX_VALUE} if not set. */
  public long bytesPerPartition() {
    return bytesPerPartition;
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
    return compression;
  }

  /** See {@link #withBloomFilters}. */
  public List<String> bloomFilters() {
    return bloomFilters;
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
