package dev.inlay.job.internal.partition;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.sample.KeyDistribution;
import dev.inlay.job.internal.sample.Sampler;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * The rows of files, as they are.
 *
 * @param schema has the plan's names and types, and perhaps other units or nullability
 */
public record FileInput(JobRunner runner, ScanPlan plan, Schema schema)
    implements JobInput<TupleSplit> {
  /** Stages the rows as Parquet files. The progress goes from 0 to {@code until}. */
  public StagedDataset write(WriteOptions options, @Nullable Arrangement among, double until)
      throws IOException {
    if (!SpooledInput.suits(this, options)) {
      return new PartitionJob<>(runner, this, options, among).run(0, until);
    }
    SpooledInput spooled =
        SpooledInput.read(
            this,
            options,
            among == null ? Steering.NONE : among.steering(),
            new Stage("Reading", 0, until / 2));
    return new PartitionJob<>(runner, spooled, options, among).run(until / 2, until);
  }

  @Override
  public long bytes() {
    return plan.bytes();
  }

  @Override
  public List<TupleSplit> splits(long targetBytes) throws IOException {
    return plan.splits(targetBytes);
  }

  @Override
  public void install(Job job, List<TupleSplit> splits, Path scratch) throws IOException {
    plan.applyTo(job, splits, scratch);
  }

  @Override
  public KeyDistribution sample(WriteOptions options, long ranges, Stage stage) throws IOException {
    return new Sampler(runner, plan, options.index(), options.seed())
        .sample(ranges, options.sampleFraction(), stage);
  }

  @Override
  public List<Path> rejects(Job job) throws IOException {
    return ScanPlan.collectRejects(job.getConfiguration());
  }

  @Override
  public boolean identify(Fingerprint fingerprint) throws IOException {
    fingerprint.addInput(plan);
    return true;
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
