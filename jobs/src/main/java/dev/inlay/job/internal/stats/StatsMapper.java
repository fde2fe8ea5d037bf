package dev.inlay.job.internal.stats;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.job.Stats;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Notes;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.job.internal.run.SplitSizes;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;

/**
 * Emits a summary of each column of its split, under the column's position. The client merges them.
 */
public final class StatsMapper extends SplitMapper<IntWritable, BytesWritable> {
  /** With this many the count of distinct values is off by 1.6% on average. */
  private static final int MOST_HASHES = 4096;

  private static final int FEWEST_HASHES = 256;
  private static final int HASHES_IN_ALL = 1 << 17;

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    List<ColumnSummary> columns = new ArrayList<>();
    forEachRowOrBatch(
        task,
        row -> add(row, columns, task),
        batch -> {
          Tuple row = new Tuple(batch.schema());
          for (int i = 0; i < batch.size(); i++) {
            batch.get(i, row);
            add(row, columns, task);
          }
        });
    for (int i = 0; i < columns.size(); i++) {
      DataOutputBuffer bytes = new DataOutputBuffer();
      columns.get(i).write(bytes);
      task.write(new IntWritable(i), new BytesWritable(bytes.getData(), bytes.getLength()));
    }
  }

  private void add(Tuple row, List<ColumnSummary> columns, Context task) {
    if (columns.isEmpty()) {
      columns.addAll(summaries(row.schema(), ordinal(task)));
    }
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(row, i);
    }
  }

  private static List<ColumnSummary> summaries(Schema schema, long seed) {
    int hashes =
        Math.max(FEWEST_HASHES, Math.min(MOST_HASHES, HASHES_IN_ALL / Math.max(1, schema.size())));
    return schema.columns().stream()
        .map(column -> new ColumnSummary(column, hashes, seed))
        .toList();
  }

  /** Runs the job. */
  public static Stats run(JobRunner runner, ScanPlan plan) throws IOException {
    Job job = runner.newJob("stats");
    Configuration conf = job.getConfiguration();
    List<TupleSplit> splits = plan.splits(SplitSizes.forShuffle(plan.bytes(), conf));
    plan.applyTo(
        job, splits.isEmpty() ? List.of(plan.splitOf(List.of())) : splits, JobRunner.scratch(conf));
    job.setMapperClass(StatsMapper.class);
    Notes.emittedBy(job, BytesWritable.class);
    Counters counters = runner.run(job, new Stage("Reading", 0, 1));
    List<ColumnSummary> columns = summaries(plan.schema(), 0);
    Notes.forEach(
        job,
        BytesWritable::new,
        (column, summary) ->
            columns
                .get(column)
                .merge(new DataInputStream(new ByteArrayInputStream(summary.getBytes()))));
    return new Stats(
        counters.findCounter(JobCounter.ROWS_MAPPED).getValue(),
        counters.findCounter(InputCounter.REJECTED).getValue()
            + counters.findCounter(InputCounter.SKIPPED).getValue(),
        columns.stream().map(ColumnSummary::result).toList());
  }
}
