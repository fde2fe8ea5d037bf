package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Columns;
import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.rows.ReadContext;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.JobInput;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.JobSampler;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** A layout's rows, for the job that sorts them. */
record PartitioningInput(JobRunner runner, Tracker tracker, Partitioning layout)
    implements JobInput<PartSplit> {
  @Override
  public Schema schema() {
    return layout.schema();
  }

  @Override
  public long bytes() {
    return layout.bytes();
  }

  @Override
  public List<PartSplit> splits(long targetBytes) {
    return PartSplit.group(layout.parts(), targetBytes, runner.configuration());
  }

  @Override
  public void install(Job job, List<PartSplit> splits, Path scratch) throws IOException {
    setRows(job, splits);
    tracker.follow(job, splits.stream().mapToInt(PartSplit::partCount).sum());
  }

  private static void setRows(Job job, List<PartSplit> splits) throws IOException {
    SplitFile.store(job, splits);
    job.setInputFormatClass(PartInputFormat.Rows.class);
  }

  /**
   * Reads the key columns of the options' fraction of the partitions; by default of all, but only
   * windows of text.
   */
  @Override
  public KeyDistribution sample(WriteOptions options, long ranges, Stage stage) throws IOException {
    List<Part> all = Columns.select(layout, options.index()).parts();
    double fraction = options.sampleFraction() == 0 ? 1 : options.sampleFraction();
    int count = (int) Math.ceil(fraction * all.size());
    SplittableRandom random = new SplittableRandom(options.seed());
    List<Part> chosen = new ArrayList<>();
    for (long stratum = 0; stratum < count; stratum++) {
      int start = (int) (stratum * all.size() / count);
      chosen.add(all.get(random.nextInt(start, (int) ((stratum + 1) * all.size() / count))));
    }
    Job job = runner.newJob("sample");
    Configuration conf = job.getConfiguration();
    List<PartSplit> splits =
        PartSplit.group(chosen, SplitSizes.forShuffle(PartSplit.cost(chosen), conf), conf);
    setRows(job, splits);
    boolean inWindows = options.sampleFraction() == 0;
    conf.setBoolean(ReadContext.SAMPLING, inWindows);
    List<Double> weights =
        splits.stream()
            .map(split -> inWindows ? bytesPerSampledByte(split) : (double) all.size() / count)
            .toList();
    return new JobSampler(runner, options.seed()).sample(job, weights, ranges, stage);
  }

  private static double bytesPerSampledByte(PartSplit split) {
    return (1.0 + split.leaves().mapToLong(RowSource::bytes).sum())
        / (1.0 + split.leaves().mapToLong(RowSource::sampledBytes).sum());
  }

  @Override
  public List<Path> rejects(Job job) {
    return List.of();
  }

  @Override
  public boolean keepsRows() {
    return false;
  }
}
