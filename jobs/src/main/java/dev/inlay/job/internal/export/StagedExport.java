package dev.inlay.job.internal.export;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ExportLayout;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes a whole export in a job's scratch folder. */
public final class StagedExport {
  private StagedExport() {}

  /** Runs the map-only job. {@code format} installs an output format for rows of a schema. */
  public static TableWrite.Staged write(
      JobRunner runner, ScanPlan plan, BiConsumer<Job, Schema> format, boolean oneFile)
      throws IOException {
    Job job = runner.newJob("export");
    Configuration conf = job.getConfiguration();
    Path folder = new Path(JobRunner.scratch(conf), "output");
    List<TupleSplit> splits =
        oneFile
            ? List.of(plan.splitOf(plan.files().stream().map(InputFile::whole).toList()))
            : plan.splits(SplitSizes.forFiles(plan.bytes(), conf));
    // Even no rows need a task, to write the header.
    plan.applyTo(
        job, splits.isEmpty() ? List.of(plan.splitOf(List.of())) : splits, JobRunner.scratch(conf));
    format.accept(job, plan.schema());
    ExportMapper.install(job);
    FileOutputFormat.setOutputPath(job, folder);
    conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true);
    Counters counters = runner.run(job, new Stage("Writing", 0, 1));

    long read = counters.findCounter(InputCounter.READ).getValue();
    long rejected = counters.findCounter(InputCounter.REJECTED).getValue();
    long skipped = counters.findCounter(InputCounter.SKIPPED).getValue();
    long written = counters.findCounter(JobCounter.ROWS_MAPPED).getValue();
    long filtered = counters.findCounter(InputCounter.FILTERED).getValue();
    if (read - rejected - skipped - filtered != written) {
      throw new IOException(
          "%d good rows were read, but %d were written. Nothing was published."
              .formatted(read - rejected - skipped - filtered, written));
    }
    List<Entry> parts = Store.of(folder, conf).entries(folder, name -> name.startsWith("part-"));
    long bytes = parts.stream().mapToLong(Entry::length).sum();
    return new TableWrite.Staged(
        Content.ofFolder(new ExportLayout(), folder, ScanPlan.collectRejects(conf)),
        new JobResult(
            read,
            written,
            rejected,
            skipped,
            parts.size(),
            plan.bytes(),
            bytes,
            Duration.ZERO,
            filtered,
            0,
            0,
            0));
  }
}
