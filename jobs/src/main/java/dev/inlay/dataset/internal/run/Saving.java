package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Columns;
import dev.inlay.dataset.internal.plan.Concatenation;
import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Origins;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.plan.Repartitioning;
import dev.inlay.dataset.internal.plan.Step;
import dev.inlay.error.DataException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.dataset.DatasetLayout;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/** Writes a dataset and publishes it. */
public final class Saving {
  private Saving() {}

  public static JobResult save(Node dataset, Settings settings, Path folder, WriteOptions given)
      throws IOException {
    WriteOptions options = Options.withImpliedMode(Options.requireNoLoad(given));
    for (ScanPlan scan : dataset.scans()) {
      scan.requireNoFileOf(folder);
    }
    boolean keepsRows = dataset.keepsRows();
    boolean copies = dataset.copiesScans();
    try {
      return TableWrite.run(
          settings.conf(),
          folder,
          options,
          settings.listener(),
          write -> {
            for (ScanPlan scan : dataset.scans()) {
              write.reads(scan, keepsRows);
            }
            if (copies) {
              write.identify(dataset.scans().stream().map(Saving::howRead).toArray());
              if (write.hasLanded()) {
                return null;
              }
            }
            Node node = repartitioned(dataset, options);
            AppendCheck append = write.staging().appendCheck();
            List<String> folders =
                Options.partitionedAs(append, node.shape().schema(), options).partitionBy();
            Node cut =
                folders.isEmpty() || node.pendingShuffle() != null
                    ? node
                    : node.then("repartition", new Repartitioning(options));
            Node last =
                append == null
                    ? cut
                    : forAppend(cut, Origins.ofDataset(folder, write.conf()).shape(), append);
            if (append != null) {
              append.keepArrowTypes(write.conf(), last.shape().schema());
            }
            return new Session(last, settings, write.conf(), write.staging().folder())
                .run(
                    jobs -> {
                      Staged staged = stage(last, jobs, options.withPartitionBy(folders));
                      if (!copies) {
                        write.identify(checksums(staged));
                      }
                      Repartitioning shuffle = last.pendingShuffle();
                      Limits limits =
                          shuffle == null ? Limits.NONE : Options.limits(shuffle.options());
                      return asDataset(
                          staged,
                          jobs,
                          new Amendment(limits, null, null, options.overwritePartitions()),
                          folders);
                    });
          });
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
  private static Node forAppend(Node node, Partitioning target, AppendCheck append)
      throws DataException {
    Schema schema = target.schema();
    append.checkColumnsByName(schema, widened(node.shape().schema(), schema));
    Step fit =
        (layout, planner) -> {
          // Text may have widened a column since.
          append.checkColumnsByName(schema, widened(layout.schema(), schema));
          return Columns.conform(layout.withIndex(target.index()), schema);
        };
    Repartitioning shuffle = node.pendingShuffle();
    if (shuffle == null) {
      return node.then("fit the target", fit);
    }
    if (!shuffle.options().index().isEmpty()) {
      append.checkIndex(node.shape().index());
    }
    return node.inputs()
        .get(0)
        .then("fit the target", fit)
        .then(
            "repartition",
            new Repartitioning(Options.defaultingTo(append.limits(), shuffle.options())));
  }

  /** A column that is narrower than the dataset's is converted. */
  private static Schema widened(Schema given, Schema target) {
    return Concatenation.unify(given, "the new data", target, "the dataset");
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
            .withEncoding(options.encoding())
            .withPartitionBy(options.partitionBy())
            .withBloomFilters(options.bloomFilters()));
  }

  /**
   * Steps may be the user's code, so only their result tells one append of an input from another.
   */
  private static List<String> checksums(Staged staged) {
    return staged.files().stream()
        .map(StagedPartition::partition)
        .map(file -> file.rows() + "/" + file.crc32c())
        .toList();
  }

  private static String howRead(ScanPlan scan) {
    return scan.schema() + " " + new TreeMap<>(scan.options().stored());
  }

  private static TableWrite.Staged asDataset(
      Staged staged, Jobs jobs, Amendment amendment, List<String> folders) {
    long rows = staged.total(Partition::rows);
    return new TableWrite.Staged(
        Content.ofPartitions(
                new DatasetLayout(),
                staged.schema(),
                staged.index(),
                staged.files(),
                jobs.rejectFiles())
            .with(amendment)
            .partitionedBy(staged.schema().select(folders).names()),
        new JobResult(
            rows + jobs.rejected() + jobs.skipped(),
            rows,
            jobs.rejected(),
            jobs.skipped(),
            staged.files().size(),
            jobs.bytesRead(),
            staged.total(Partition::bytes),
            Duration.ZERO));
  }
}
