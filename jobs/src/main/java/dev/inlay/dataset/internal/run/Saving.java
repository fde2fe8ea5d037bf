package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Columns;
import dev.inlay.dataset.internal.plan.Concatenation;
import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Origins;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.plan.Repartitioning;
import dev.inlay.error.UsageException;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.Staging;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.lang.ref.Reference;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Writes a dataset and publishes it. */
public final class Saving {
  private Saving() {}

  public static JobResult save(Node dataset, Settings settings, Path folder, WriteOptions options)
      throws IOException {
    long began = System.nanoTime();
    Configuration conf = JobRunner.prepare(settings.conf());
    try (Staging staging = Staging.begin(conf, folder, options.mode(), options.resume())) {
      Node node = repartitioned(dataset, options);
      if (options.mode() == WriteMode.APPEND
          && Manifest.existsIn(folder.getFileSystem(conf), folder)) {
        node = forAppend(node, Origins.ofDataset(folder, conf).shape());
      }
      Node last = node;
      return new Session(last, settings, conf, staging.folder())
          .run(jobs -> publish(stage(last, jobs, options), jobs, staging, began));
    } finally {
      Reference.reachabilityFence(dataset);
    }
  }

  private static Node repartitioned(Node node, WriteOptions options) {
    boolean asIs =
        options.index().isEmpty()
            && options.rowsPerPartition() == ParquetSettings.UNLIMITED
            && options.bytesPerPartition() == ParquetSettings.UNLIMITED;
    return asIs ? node : node.then("repartition", new Repartitioning(options));
  }

  /** Gives the rows the target's columns and index, before any last shuffle. */
  private static Node forAppend(Node node, Partitioning target) {
    Repartitioning shuffle = node.pendingShuffle();
    if (shuffle == null) {
      return node.then("fit the target", (layout, planner) -> fit(layout, target));
    }
    if (!shuffle.options().index().isEmpty() && !node.shape().index().equals(target.index())) {
      throw new UsageException(
          "An append takes the dataset's index, which is %s and not %s."
              .formatted(target.index(), node.shape().index()));
    }
    return node.inputs()
        .get(0)
        .then("fit the target", (layout, planner) -> fit(layout, target))
        .then("repartition", shuffle);
  }

  private static Partitioning fit(Partitioning layout, Partitioning target) {
    Schema both =
        Concatenation.unify(target.schema(), "the dataset", layout.schema(), "the new data");
    for (Column column : target.schema().columns()) {
      if (!both.column(column.name()).type().equals(column.type())) {
        throw new UsageException(
            "The column %s cannot be appended to a dataset that has %s."
                .formatted(layout.schema().column(column.name()), column));
      }
    }
    return Columns.conform(layout.withIndex(target.index()), target.schema());
  }

  /** A shuffle that comes last writes the files itself. */
  private static Staged stage(Node node, Jobs jobs, WriteOptions options) throws IOException {
    Repartitioning shuffle = node.pendingShuffle();
    if (shuffle == null) {
      return jobs.write(node.layout(jobs), options);
    }
    return jobs.sort(
        shuffle.indexed(node.inputs().get(0).layout(jobs)),
        shuffle
            .options()
            .withCompression(options.compression())
            .withBloomFilters(options.bloomFilters()));
  }

  private static JobResult publish(Staged staged, Jobs jobs, Staging staging, long began)
      throws IOException {
    staging.publishDataset(staged.schema(), staged.index(), staged.files(), jobs.rejectFiles());
    long rows = staged.total(Partition::rows);
    return new JobResult(
        rows + jobs.rejected() + jobs.skipped(),
        rows,
        jobs.rejected(),
        jobs.skipped(),
        staged.files().size(),
        jobs.bytesRead(),
        staged.total(Partition::bytes),
        Duration.ofNanos(System.nanoTime() - began));
  }
}
