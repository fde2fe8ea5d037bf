package dev.inlay.job.internal.partition;

import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.job.internal.shuffle.BlockShuffle;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Writes rows as staged Parquet files: sorted if the options have an index, else in order. */
public final class PartitionJob<S extends InputSplit> {
  private static final double SAMPLING_SHARE = 0.03;

  private final JobRunner runner;
  private final Configuration conf;
  private final JobInput<S> input;
  private final WriteOptions options;
  private final ParquetSettings settings;
  private final Sizing sizing;

  public PartitionJob(JobRunner runner, JobInput<S> input, WriteOptions options) {
    this.runner = runner;
    this.conf = runner.configuration();
    this.input = input;
    this.options = options;
    settings =
        new ParquetSettings(
            input.schema(),
            options.index(),
            Codec.named(options.compression()),
            options.rowsPerPartition(),
            options.bytesPerPartition());
    sizing = new Sizing(conf, input.schema());
  }

  /** Cuts files by the options' limits. Progress goes from one fraction to the other. */
  public StagedDataset run(double from, double to) throws IOException {
    // A task that writes its own files ends with a short one, which only large splits can afford.
    if (settings.index().isEmpty()
        && settings.byteLimit() == ParquetSettings.UNLIMITED
        && conf.get(FileInputFormat.SPLIT_MAXSIZE) == null) {
      Job job = runner.newJob("write");
      job.setMapperClass(DirectMapper.class);
      job.setNumReduceTasks(0);
      List<S> splits = input.splits(SplitSizes.forFiles(input.bytes(), conf));
      return stage(job, splits, new Stage("Writing", from, to));
    }
    double sampled = from + SAMPLING_SHARE * (to - from);
    KeyDistribution keys =
        settings.index().isEmpty() || !sizing.isWorthSampling(input.bytes())
            ? null
            : input.sample(
                options, sizing.ranges(input.bytes()), new Stage("Sampling", from, sampled));
    return withinLimits(keys, new Stage("Reading", "Writing", sampled, to));
  }

  /** Writes one sorted file for each of these ranges that has rows, whatever its size. */
  public StagedDataset runFilePerRange(KeyRanges ranges, long rows, double from, double to)
      throws IOException {
    Job job = runner.newJob("partition");
    job.getConfiguration().setBoolean(PartitionReducer.FILE_PER_RANGE, true);
    long bytes = sizing.rowBytes(input.bytes(), rows);
    return shuffle(
        job, ranges, ranges.reducers(), bytes, new Stage("Reading", "Writing", from, to));
  }

  /** How many reducers so many rows of this input are worth. */
  public int wantedReducers(long rows) {
    return sizing.reducers(sizing.rowBytes(input.bytes(), rows));
  }

  private StagedDataset withinLimits(@Nullable KeyDistribution keys, Stage stage)
      throws IOException {
    long rows = keys == null ? 0 : keys.rows();
    long bytes = sizing.rowBytes(input.bytes(), rows);
    ReducerCount count = new ReducerCount(settings);
    int reducers = count.likely(sizing.reducers(bytes), rows, bytes);
    while (true) {
      KeyRanges ranges =
          keys == null ? KeyRanges.one() : keys.cut(reducers, sizing.ranges(bytes) / reducers + 1);
      int used = settings.index().isEmpty() ? reducers : ranges.reducers();
      Job job = runner.newJob("partition");
      StagedDataset staged = shuffle(job, ranges, used, bytes, stage);
      long needed = staged.count(JobCounter.FILES_NEEDED);
      reducers = count.certain(used, staged.rows(), staged.bytes(), staged.files().size(), needed);
      if (reducers == used) {
        return staged;
      }
      runner.listener().warning("The files came out too small, so they are written again.");
      runner.discard(job);
    }
  }

  private StagedDataset shuffle(Job job, KeyRanges ranges, int reducers, long bytes, Stage stage)
      throws IOException {
    List<S> splits = input.splits(SplitSizes.forShuffle(input.bytes(), conf));
    PartitionMapper.storeRanges(ranges, job.getConfiguration());
    job.setMapperClass(PartitionMapper.class);
    job.setReducerClass(PartitionReducer.class);
    BlockShuffle.install(job, reducers, ranges.count(), splits.size(), bytes);
    return stage(job, splits, stage);
  }

  private StagedDataset stage(Job job, List<S> splits, Stage stage) throws IOException {
    Configuration jobConf = job.getConfiguration();
    Path folder = new Path(JobRunner.scratch(jobConf), "output");
    input.install(job, splits, JobRunner.scratch(jobConf));
    settings.store(jobConf);
    job.setOutputFormatClass(TupleParquetOutputFormat.class);
    DatasetCommitter.stageOnly(job, folder);
    Counters counters = runner.run(job, stage);
    StagedDataset staged =
        new StagedDataset(
            settings.schema(),
            settings.index(),
            DatasetCommitter.staged(jobConf, folder),
            input.rejects(job),
            counters,
            input.bytes());
    staged.checkCounts(input.keepsRows());
    return staged;
  }
}
