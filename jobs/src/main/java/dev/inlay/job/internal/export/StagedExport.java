package dev.inlay.job.internal.export;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A whole export in a job's scratch folder, not yet published. */
public final class StagedExport {
  private final Path folder;
  private final Counters counters;
  private final long bytesRead;
  private final FileStatus[] parts;

  private StagedExport(Path folder, Counters counters, long bytesRead, FileStatus[] parts) {
    this.folder = folder;
    this.counters = counters;
    this.bytesRead = bytesRead;
    this.parts = parts;
  }

  /** Runs the map-only job. {@code format} installs an output format for rows of a schema. */
  public static StagedExport write(JobRunner runner, ScanPlan plan, BiConsumer<Job, Schema> format)
      throws IOException {
    Job job = runner.newJob("export");
    Configuration conf = job.getConfiguration();
    Path folder = new Path(JobRunner.scratch(conf), "output");
    List<TupleSplit> splits = plan.splits(SplitSizes.forFiles(plan.bytes(), conf));
    // Even no rows need a task, to write the header.
    plan.applyTo(
        job, splits.isEmpty() ? List.of(plan.splitOf(List.of())) : splits, JobRunner.scratch(conf));
    job.setMapperClass(ExportMapper.class);
    job.setNumReduceTasks(0);
    format.accept(job, plan.schema());
    FileOutputFormat.setOutputPath(job, folder);
    conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true);
    Counters counters = runner.run(job, new Stage("Writing", 0, 1));

    FileSystem fileSystem = folder.getFileSystem(conf);
    FileStatus[] parts = fileSystem.listStatus(folder, file -> file.getName().startsWith("part-"));
    StagedExport staged = new StagedExport(folder, counters, plan.bytes(), parts);
    staged.checkCounts();
    staged.addRejects(ScanPlan.collectRejects(conf), Store.of(folder, conf));
    return staged;
  }

  public Path folder() {
    return folder;
  }

  /** The figures of a command that began at this {@link System#nanoTime}. */
  public JobResult result(long began) {
    return new JobResult(
        count(InputCounter.READ),
        count(TaskCounter.MAP_OUTPUT_RECORDS),
        count(InputCounter.REJECTED),
        count(InputCounter.SKIPPED),
        parts.length,
        bytesRead,
        Arrays.stream(parts).mapToLong(FileStatus::getLen).sum(),
        Duration.ofNanos(System.nanoTime() - began));
  }

  private long count(Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }

  private void checkCounts() throws IOException {
    long good =
        count(InputCounter.READ) - count(InputCounter.REJECTED) - count(InputCounter.SKIPPED);
    long written = count(TaskCounter.MAP_OUTPUT_RECORDS);
    if (good != written) {
      throw new IOException(
          "%d good rows were read, but %d were written. Nothing was published."
              .formatted(good, written));
    }
  }

  private void addRejects(List<Path> files, Store store) throws IOException {
    Path rejects = new Path(folder, "_rejects");
    for (Path file : files) {
      store.makeFolder(rejects);
      store.move(file, new Path(rejects, file.getName()));
    }
  }
}
