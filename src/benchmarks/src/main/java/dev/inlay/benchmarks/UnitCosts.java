package dev.inlay.benchmarks;

import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Counts what a byte, a file and a partition cost, from which larger jobs are projected. */
final class UnitCosts {
  private static final int PLANNED_FILES = 20_000;
  private static final int PARTITIONS = 100;

  private UnitCosts() {}

  /** A Markdown table. */
  static String measure(Sample lineitem) throws IOException {
    Path folder = lineitem.file().resolveSibling("costs");
    Folders.delete(folder);
    Configuration conf = JobRunner.prepare(new Configuration());
    // A cluster has Hadoop's own shuffle.
    conf.setBoolean("inlay.shuffle.direct", false);
    WriteOptions options = WriteOptions.defaults().withIndex(List.of("shipdate", "orderkey"));
    var runner = new JobRunner(conf, hadoop(folder.resolve("job")), JobListener.SILENT);
    ScanPlan plan = ScanPlan.of(lineitem.input(), conf);
    StagedDataset staged =
        new PartitionJob<>(runner, new FileInput(runner, plan, plan.schema()), options).run(0, 1);

    Path dataset = folder.resolve("dataset");
    JobResult small =
        ImportJob.of(
                lineitem.input(),
                hadoop(dataset),
                options.withRowsPerPartition(staged.rows() / PARTITIONS))
            .run(conf);

    String table =
        "| Counter | Value |\n|---|---|\n"
            + row("Input bytes", plan.bytes())
            + row("Rows", staged.rows())
            + row("Shuffled bytes", staged.count(TaskCounter.REDUCE_SHUFFLE_BYTES))
            + row("Parquet bytes", staged.result().bytesWritten())
            + row(
                "Manifest bytes for each partition",
                Files.size(dataset.resolve(Manifest.FILE)) / small.files())
            + row(
                "Client heap bytes for each file and its split",
                heapPerFile(folder.resolve("many"), conf));
    Folders.delete(folder);
    return table;
  }

  private static long heapPerFile(Path folder, Configuration conf) throws IOException {
    String content = "id,name\n1,one\n";
    Files.createDirectories(folder);
    for (int i = 0; i < PLANNED_FILES; i++) {
      Files.writeString(folder.resolve("part-" + i + ".csv"), content);
    }
    long before = liveHeap();
    ScanPlan plan = ScanPlan.of(Input.of(hadoop(folder)), conf);
    try {
      List<TupleSplit> splits = plan.splits(content.length());
      return (liveHeap() - before) / splits.size();
    } finally {
      Reference.reachabilityFence(plan);
    }
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  private static String row(String name, long value) {
    return String.format(Locale.ROOT, "| %s | %,d |\n", name, value);
  }
}
