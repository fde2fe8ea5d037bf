package dev.inlay.job.internal.partition;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.resume.Checkpoints;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.output.parquet.internal.WriterMemory;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.parquet.internal.page.Encodings;
import dev.inlay.tuple.Schema;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Writes rows as staged Parquet files: sorted if the options have an index, else in order. */
public final class PartitionJob<S extends InputSplit> {
  private static final double SAMPLING_SHARE = 0.03;
  private static final String PLAN = "plan";

  private final JobRunner runner;
  private final Configuration conf;
  private final JobInput<S> input;
  private final WriteOptions options;
  private final ParquetSettings settings;
  private final Sizing sizing;
  private final Arrangement arrangement;
  private final boolean merges;
  private @Nullable KeyDistribution keys;

  private interface Planner {
    Route plan() throws IOException;
  }

  /** A finished pass, and how to take it back. */
  private record Outcome(StagedDataset staged, int reducers, Closeable discard) {}

  public PartitionJob(JobRunner runner, JobInput<S> input, WriteOptions options) {
    this(runner, input, options, null);
  }

  /** Takes an arrangement if the files are to stand among those of a dataset. */
  public PartitionJob(
      JobRunner runner, JobInput<S> input, WriteOptions options, @Nullable Arrangement among) {
    merges = among != null;
    arrangement = among != null ? among : new Arrangement(options.keep(), Fences.NONE, false);
    this.runner = runner;
    this.conf = runner.configuration();
    this.input = input;
    this.options = options;
    settings = settingsOf(options, input.schema(), arrangement.steering());
    sizing = new Sizing(conf, input.schema(), input.bytes());
    if (LocalRunner.isLocal(conf)) {
      // A reducer would find this out only after the whole input was read.
      int columns = Footprint.leaves(input.schema());
      Claims.claim(
          Claims.Use.WRITER,
          columns * Footprint.COLUMN + WriterMemory.leastRoom(columns),
          () -> Footprint.table(columns));
    }
  }

  static ParquetSettings settingsOf(WriteOptions options, Schema schema, Steering steering) {
    return pagesOf(options)
        .withIndex(options.index())
        .withLimits(options.rowsPerPartition(), options.bytesPerPartition())
        .withBloomFilters(options.bloomFilters())
        .withSteering(steering)
        .forSchema(schema)
        .partitionedBy(options.partitionBy());
  }

  /** Settings with the options' codec and encodings. */
  public static ParquetSettings pagesOf(WriteOptions options) {
    return ParquetSettings.DEFAULTS
        .withCodec(Codec.named(options.compression()))
        .withEncodings(Encodings.named(options.encoding()));
  }

  /** Cuts files by the options' limits. Progress goes from one fraction to the other. */
  public StagedDataset run(double from, double to) throws IOException {
    // A task that writes its own files ends with a short one, which only large splits can afford.
    if (!merges
        && settings.index().isEmpty()
        && settings.byteLimit() == ParquetSettings.UNLIMITED
        && conf.get(FileInputFormat.SPLIT_MAXSIZE) == null) {
      Route direct = Route.withoutShuffle(SplitSizes.forFiles(input.bytes(), conf));
      return pass("direct", () -> direct, new Stage("Writing", from, to)).staged;
    }
    Stage sampling = new Stage("Sampling", from, from + SAMPLING_SHARE * (to - from));
    Stage stage = new Stage("Reading", "Writing", sampling.to(), to);
    ReducerCount count = new ReducerCount(settings);
    for (int most = Integer.MAX_VALUE; ; ) {
      int reducers = most;
      Outcome outcome = pass(reducers, () -> bySample(count, reducers, sampling), stage);
      StagedDataset staged = outcome.staged;
      long needed = staged.count(JobCounter.FILES_NEEDED);
      most =
          count.certain(
              outcome.reducers, staged.rows(), staged.bytes(), staged.files().size(), needed);
      // Fences and folders make short files that no number of reducers avoids.
      if (most == outcome.reducers
          || !arrangement.fences().isEmpty()
          || !settings.partitionBy().isEmpty()) {
        return staged;
      }
      runner.listener().warning("The files came out too small, so they are written again.");
      outcome.discard.close();
    }
  }

  /** Writes one sorted file for each of these ranges that has rows, whatever its size. */
  public StagedDataset runFilePerRange(KeyRanges ranges, long rows, double from, double to)
      throws IOException {
    Route route = shuffled(ranges.reducers(), ranges, /* filePerRange= */ true, rows);
    Stage stage = new Stage("Reading", "Writing", from, to);
    return pass(ranges.describeBoundaries(), () -> route, stage).staged;
  }

  /** How many reducers so many rows of this input are worth. */
  public int wantedReducers(long rows) {
    return sizing.reducers(rows);
  }

  private Route bySample(ReducerCount count, int mostReducers, Stage sampling) throws IOException {
    if (keys == null && !settings.index().isEmpty() && sizing.isWorthSampling()) {
      keys = input.sample(options.withIndex(settings.index()), sizing.ranges(0), sampling);
    }
    long rows = keys == null ? 0 : keys.rows();
    int reducers =
        Math.min(mostReducers, count.likely(sizing.reducers(rows), rows, sizing.rowBytes(rows)));
    KeyRanges ranges =
        keys == null ? KeyRanges.one() : keys.cut(reducers, sizing.ranges(rows) / reducers + 1);
    return shuffled(settings.index().isEmpty() ? reducers : ranges.reducers(), ranges, false, rows);
  }

  private Route shuffled(int reducers, KeyRanges ranges, boolean filePerRange, long rows) {
    long splitBytes = SplitSizes.forShuffle(input.bytes(), conf);
    return Route.shuffled(splitBytes, reducers, ranges, filePerRange, sizing.rowBytes(rows));
  }

  /** {@code variant} tells apart the passes of one input under the same options. */
  private Outcome pass(Object variant, Planner planner, Stage stage) throws IOException {
    Fingerprint fingerprint = sizing.stages() > 1 ? new Fingerprint() : null;
    if (fingerprint == null || !input.identify(fingerprint)) {
      Route route = planner.plan();
      Job job = runner.newJob("partition");
      StagedDataset staged =
          new Passes<>(runner, input, settings, arrangement, route, stage).inOneJob(job);
      return new Outcome(staged, route.reducers(), () -> runner.discard(job));
    }
    fingerprint.add(
        variant, arrangement, settings, options.seed(), options.sampleFraction(), sizing.stages());
    fingerprint.add(conf.get(FileInputFormat.SPLIT_MAXSIZE, ""), Blocks.VERSION);
    Checkpoints done = new Checkpoints(runner.kept(fingerprint.toHex()), conf);
    Route route = new Route();
    if (done.load(PLAN, route)) {
      runner.listener().warning("Resuming from the stages that an earlier run finished.");
    } else {
      if (options.resume()) {
        runner.listener().warning("No earlier run had these inputs and options; starting afresh.");
      }
      route = planner.plan();
      done.store(PLAN, route);
    }
    StagedDataset staged =
        new Passes<>(runner, input, settings, arrangement, route, stage)
            .inStages(done, sizing.stages());
    return new Outcome(staged, route.reducers(), done::deleteAll);
  }
}
