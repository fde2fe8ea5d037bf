package dev.inlay.sky.internal.margin;

import dev.inlay.internal.batch.Batch;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.plan.CountJob;
import dev.inlay.sky.internal.plan.Tally;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/** Counts a split's rows in the margin of each tile. */
public final class MarginCountMapper extends SplitMapper<IntWritable, BytesWritable> {
  private @Nullable MarginFinder finder;

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    Tally tally = CountJob.newTally(conf);
    forEachBatch(task, schema -> rows -> count(rows, tally, conf));
    tally.emit(task);
  }

  private void count(Batch rows, Tally tally, Configuration conf) throws IOException {
    if (finder == null) {
      finder = new MarginFinder(rows.schema(), conf);
    }
    for (int row = 0; row < rows.size(); row++) {
      for (int left = finder.find(rows.columns(), row); left > 0; left--) {
        tally.add(finder.tile(left - 1), 0);
      }
    }
  }
}
