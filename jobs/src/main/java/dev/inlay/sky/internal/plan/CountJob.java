package dev.inlay.sky.internal.plan;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.BatchingInputFormat;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.sky.internal.rows.Positions;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Counts an input's rows by where they are. */
public final class CountJob {
  /** How many map tasks' counts the client, or else one reducer, adds up. */
  private static final String SPLITS_PER_MERGE = "inlay.sky.splits-per-merge";

  private static final int DEFAULT_SPLITS_PER_MERGE = 64;
  private static final int MOST_REDUCERS = 64;
  private static final int SORT_MEGABYTES = 24;
  private static final String CELLS = "inlay.sky.cells";

  private final JobRunner runner;
  private final ScanPlan plan;
  private final List<String> positions;

  public CountJob(JobRunner runner, ScanPlan plan, List<String> positions) {
    this.runner = runner;
    this.plan = plan;
    this.positions = positions;
  }

  public static Tally newTally(Configuration jobConf) {
    return new Tally(jobConf.getInt(CELLS, 0));
  }

  Tally inCells(Grid grid, Stage stage) throws IOException {
    Job job = runner.newJob("count");
    grid.store(job.getConfiguration());
    job.setMapperClass(GridMapper.class);
    return run(job, grid.cells(), stage);
  }

  /** Runs a job whose mapper emits a tally of so many cells, and adds the tallies up. */
  public Tally run(Job job, int cells, Stage stage) throws IOException {
    Configuration conf = job.getConfiguration();
    Path output = new Path(JobRunner.scratch(conf), "counts");
    List<TupleSplit> splits = plan.splits(SplitSizes.forFiles(plan.bytes(), conf));
    plan.applyTo(job, splits, JobRunner.scratch(conf));
    BatchingInputFormat.wrap(job);
    Positions.store(positions, conf);
    conf.setInt(CELLS, cells);
    TaskMemory.reserveMore(Tally.memory(cells), conf);
    LocalRunner.fit(conf);
    long buffers = TaskMemory.of(conf);
    conf.setLong(MRJobConfig.IO_SORT_MB, Math.max(1, Math.min(SORT_MEGABYTES, buffers >> 20)));
    if (LocalRunner.isLocal(conf)) {
      conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, buffers);
    }
    int perMerge = Math.max(1, conf.getInt(SPLITS_PER_MERGE, DEFAULT_SPLITS_PER_MERGE));
    job.setNumReduceTasks(Math.min(MOST_REDUCERS, splits.size() / perMerge));
    job.setReducerClass(TallyReducer.class);
    job.setOutputKeyClass(IntWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, output);
    runner.run(job, stage);
    Tally tally = new Tally(cells);
    IntWritable number = new IntWritable();
    BytesWritable block = new BytesWritable();
    for (FileStatus file : output.getFileSystem(conf).listStatus(output)) {
      if (file.getPath().getName().startsWith("part")) {
        try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
          while (reader.next(number, block)) {
            tally.merge(number.get(), block);
          }
        }
      }
    }
    runner.discard(job);
    return tally;
  }
}
