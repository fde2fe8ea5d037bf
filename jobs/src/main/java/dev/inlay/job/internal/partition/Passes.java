package dev.inlay.job.internal.partition;

import dev.inlay.input.InputCounter;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.internal.resume.Checkpoints;
import dev.inlay.job.internal.run.BatchingInputFormat;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;

/** Sends an input along a {@link Route}: as one MapReduce job, or as stages that are kept. */
final class Passes<S extends InputSplit> {
  private final JobRunner runner;
  private final JobInput<S> input;
  private final ParquetSettings settings;
  private final Arrangement arrangement;
  private final Route route;
  private final List<S> splits;
  private final Stage stage;

  Passes(
      JobRunner runner,
      JobInput<S> input,
      ParquetSettings settings,
      Arrangement arrangement,
      Route route,
      Stage stage)
      throws IOException {
    this.runner = runner;
    this.input = input;
    this.settings = settings;
    this.arrangement = arrangement;
    this.route = route;
    this.stage = stage;
    splits = input.splits(route.splitBytes());
  }

  StagedDataset inOneJob(Job job) throws IOException {
    Path scratch = JobRunner.scratch(job.getConfiguration());
    Path folder = new Path(scratch, "output");
    read(job, splits, scratch);
    job.setReducerClass(PartitionReducer.class);
    Counters counters = writeFiles(job, folder, stage);
    return result(List.of(folder), job, counters);
  }

  /** Reads the input in so many batches, and writes the files in as many groups of reducers. */
  StagedDataset inStages(Checkpoints done, int count) throws IOException {
    int batches = Math.max(1, Math.min(count, splits.size()));
    int groups = Math.min(count, route.reducers());
    List<Path> batchFolders = new ArrayList<>();
    for (int i = 0; i < batches; i++) {
      List<S> batch =
          splits.subList(cut(splits.size(), i, batches), cut(splits.size(), i + 1, batches));
      Stage share = stage.share(stage.mapping(), i, batches + groups);
      done.ensure("batch-" + i, folder -> readBatch(batch, folder, done, share));
      batchFolders.add(done.path("batch-" + i));
    }
    List<Path> groupFolders = new ArrayList<>();
    for (int i = 0; i < groups; i++) {
      int from = cut(route.reducers(), i, groups);
      int to = cut(route.reducers(), i + 1, groups);
      Stage share = stage.share(stage.reducing(), batches + i, batches + groups);
      done.ensure("ranges-" + i, folder -> writeGroup(batchFolders, from, to, folder, share));
      groupFolders.add(done.path("ranges-" + i));
    }
    // The rejects are found through a job's keys, and this run may not have needed a job.
    Job unrun = runner.newJob("rejects");
    input.install(unrun, List.of(), done.path("input"));
    return result(groups == 0 ? batchFolders : groupFolders, unrun, done.total());
  }

  /** The rows' columns, less those that only steer them. */
  private Schema tableSchema() {
    return Schema.of(
        settings.schema().columns().stream()
            .filter(column -> !arrangement.steering().unwritten().contains(column.name()))
            .toList());
  }

  private static int cut(int total, int part, int parts) {
    return (int) ((long) total * part / parts);
  }

  private Counters readBatch(List<S> batch, Path folder, Checkpoints done, Stage share)
      throws IOException {
    Job job = runner.newJob("read");
    read(job, batch, done.path("input"));
    if (route.reducers() == 0) {
      return writeFiles(job, folder, share);
    }
    StoredBlocks.store(job, folder);
    return runner.run(job, share);
  }

  private Counters writeGroup(List<Path> batches, int from, int to, Path folder, Stage share)
      throws IOException {
    Job job = runner.newJob("write");
    StoredBlocks.finish(job, batches, from, to);
    return writeFiles(job, folder, share);
  }

  private void read(Job job, List<S> some, Path scratch) throws IOException {
    input.install(job, some, scratch);
    BatchingInputFormat.wrap(job);
    settings.store(job.getConfiguration());
    route.installMapSide(job, some.size(), splits.size());
  }

  private Counters writeFiles(Job job, Path folder, Stage share) throws IOException {
    settings.store(job.getConfiguration());
    route.installLayout(job);
    arrangement.store(job.getConfiguration());
    job.setOutputFormatClass(TupleParquetOutputFormat.class);
    DatasetCommitter.stageOnly(job, folder);
    return runner.run(job, share);
  }

  private StagedDataset result(List<Path> folders, Job reader, Counters counters)
      throws IOException {
    List<StagedPartition> files = new ArrayList<>();
    for (Path folder : folders) {
      files.addAll(DatasetCommitter.staged(runner.configuration(), folder));
    }
    input.addEarlierCounts(counters);
    StagedDataset staged =
        new StagedDataset(
            tableSchema(),
            settings.indexInFolder(),
            settings.partitionBy(),
            files,
            input.rejects(reader),
            counters,
            input.bytes());
    staged.checkCounts(input.keepsRows());
    long cut = staged.count(InputCounter.VALUES_CUT);
    if (cut > 0) {
      runner
          .listener()
          .warning(
              "Timestamps were cut to microseconds, which changed %d %s."
                  .formatted(cut, cut == 1 ? "value" : "values"));
    }
    long blanks = staged.count(JobCounter.BLANK_PARTITION_VALUES);
    if (blanks > 0) {
      runner
          .listener()
          .warning(
              "A folder's name cannot tell empty text from null, so empty partition values became null: "
                  + blanks
                  + ".");
    }
    return staged;
  }
}
