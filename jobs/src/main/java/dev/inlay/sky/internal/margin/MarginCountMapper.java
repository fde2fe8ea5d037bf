package dev.inlay.sky.internal.margin;

import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.plan.CountJob;
import dev.inlay.sky.internal.plan.Tally;
import dev.inlay.tuple.Tuple;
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
    forEachRow(task, row -> count(row, tally, conf));
    tally.emit(task);
  }

  private void count(Tuple row, Tally tally, Configuration conf) throws IOException {
    if (finder == null) {
      finder = new MarginFinder(row.schema(), conf);
    }
    for (int left = finder.find(row); left > 0; left--) {
      tally.add(finder.tile(left - 1), 0);
    }
  }
}
