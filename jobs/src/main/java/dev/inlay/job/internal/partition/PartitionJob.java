package dev.inlay.job.internal.partition;

import static dev.inlay.output.parquet.internal.FileCutter.ceilingOf;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.InputPlan;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.job.internal.sample.Sampler;
import dev.inlay.job.internal.shuffle.BlockShuffle;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Samples an input, then sorts it into a dataset's files; or, with no index, only cuts it. */
public final class PartitionJob {
  /**
   * About how many bytes of rows are sorted at once. The default stays in the processor's cache.
   */
  public static final String RANGE_BYTES = "inlay.sort.range-bytes";

  /** The least bytes of rows that are worth a reducer. */
  public static final String REDUCER_BYTES = "inlay.sort.reducer-bytes";

  /** With more, unless reducers are more still, a mapper's blocks would be too small. */
  private static final int MOST_RANGES = 2048;

  private static final int MOST_REDUCERS = 10_000;
  private static final int NUMBER_BYTES = 8;
  private static final int TEXT_BYTES = 12;
  private static final Stage SAMPLING = new Stage("Sampling", 0, 0.03);

  private final JobRunner runner;
  private final Configuration conf;
  private final InputPlan input;
  private final @Nullable Schema declared;
  private final WriteOptions options;

  /** Files get the {@code declared} schema, which has the input's types; or else the input's. */
  public PartitionJob(
      JobRunner runner, InputPlan input, @Nullable Schema declared, WriteOptions options) {
    this.runner = runner;
    this.conf = runner.configuration();
    this.input = input;
    this.declared = declared;
    this.options = options;
  }

  public StagedDataset run() throws IOException {
    return runner.replanning(input, this::attempt);
  }

  private StagedDataset attempt(InputPlan plan) throws IOException {
    ParquetSettings settings =
        new ParquetSettings(
            declared == null ? plan.schema() : declared,
            options.index(),
            Codec.named(options.compression()),
            options.rowsPerPartition(),
            options.bytesPerPartition());
    // A task that writes its own files ends with a short one, which only large splits can afford.
    boolean direct =
        settings.index().isEmpty()
            && settings.byteLimit() == ParquetSettings.UNLIMITED
            && conf.get(FileInputFormat.SPLIT_MAXSIZE) == null;
    return direct ? withoutShuffle(plan, settings) : withShuffle(plan, settings);
  }

  private StagedDataset withoutShuffle(InputPlan plan, ParquetSettings settings)
      throws IOException {
    Job job = runner.newJob("import");
    job.setMapperClass(DirectMapper.class);
    job.setNumReduceTasks(0);
    List<TupleSplit> splits = plan.splits(SplitSizes.forFiles(plan.bytes(), conf));
    return stage(job, plan, splits, settings, new Stage("Writing", 0, 1));
  }

  private StagedDataset withShuffle(InputPlan plan, ParquetSettings settings) throws IOException {
    long rangeBytes = ByteSizes.parse(conf.get(RANGE_BYTES, "8m"));
    KeyDistribution keys = null;
    long rowBytes = plan.bytes();
    // Stored bytes may be compressed many times over, so only a very small input goes unsampled.
    if (!settings.index().isEmpty() && plan.bytes() > rangeBytes / 8) {
      long ranges =
          Math.max(wantedReducers(rowBytes), Math.min(MOST_RANGES, rowBytes / rangeBytes));
      keys =
          new Sampler(runner, plan, settings.index(), options.seed())
              .sample(ranges, options.sampleFraction(), SAMPLING);
      rowBytes = Math.max(rowBytes, keys.rows() * typicalRowBytes(settings.schema()));
    }
    ReducerCount count = new ReducerCount(settings);
    List<TupleSplit> splits = plan.splits(SplitSizes.forShuffle(plan.bytes(), conf));
    long rows = keys == null ? 0 : keys.rows();
    int reducers = count.likely(wantedReducers(rowBytes), rows, rowBytes);
    while (true) {
      Job job = runner.newJob("import");
      int rangeCount = 1;
      if (!settings.index().isEmpty()) {
        long each = Math.min(MOST_RANGES, rowBytes / rangeBytes) / reducers + 1;
        KeyRanges ranges = keys == null ? KeyRanges.one() : keys.cut(reducers, (int) each);
        PartitionMapper.storeRanges(ranges, job.getConfiguration());
        reducers = ranges.reducers();
        rangeCount = ranges.count();
      }
      job.setMapperClass(PartitionMapper.class);
      job.setReducerClass(PartitionReducer.class);
      BlockShuffle.install(job, reducers, rangeCount, splits.size(), rowBytes);
      Stage stage = new Stage("Reading", "Writing", SAMPLING.to(), 1);
      StagedDataset staged = stage(job, plan, splits, settings, stage);
      long needed = staged.count(JobCounter.FILES_NEEDED);
      int fewer =
          count.certain(reducers, staged.rows(), staged.bytes(), staged.files().size(), needed);
      if (fewer == reducers) {
        return staged;
      }
      runner.listener().warning("The files came out too small, so they are written again.");
      runner.discard(job);
      reducers = fewer;
    }
  }

  private int wantedReducers(long rowBytes) {
    boolean local = LocalRunner.isLocal(conf);
    long each = ByteSizes.parse(conf.get(REDUCER_BYTES, local ? "8m" : "1g"));
    int most = local ? LocalRunner.threads(conf) : MOST_REDUCERS;
    return (int) Math.max(1, Math.min(most, ceilingOf(rowBytes, Math.max(1, each))));
  }

  private static long typicalRowBytes(Schema schema) {
    return schema.columns().stream()
        .mapToLong(column -> column.type().storage() == Storage.BYTES ? TEXT_BYTES : NUMBER_BYTES)
        .sum();
  }

  private StagedDataset stage(
      Job job, InputPlan plan, List<TupleSplit> splits, ParquetSettings settings, Stage stage)
      throws IOException {
    Configuration jobConf = job.getConfiguration();
    Path folder = new Path(JobRunner.scratch(jobConf), "output");
    plan.applyTo(job, splits, JobRunner.scratch(jobConf));
    settings.store(jobConf);
    job.setOutputFormatClass(TupleParquetOutputFormat.class);
    DatasetCommitter.stageOnly(job, folder);
    Counters counters = runner.run(job, stage);
    StagedDataset staged =
        new StagedDataset(
            settings.schema(),
            settings.index(),
            DatasetCommitter.staged(jobConf, folder),
            InputPlan.collectRejects(jobConf),
            counters,
            plan.bytes());
    long bad = staged.count(InputCounter.REJECTED) + staged.count(InputCounter.SKIPPED);
    if (staged.count(InputCounter.READ) != staged.rows() + bad) {
      throw new IOException(
          "%d rows were read, but %d were written and %d were bad. Nothing was published."
              .formatted(staged.count(InputCounter.READ), staged.rows(), bad));
    }
    return staged;
  }
}
