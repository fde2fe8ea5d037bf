package dev.inlay.sky.internal.margin;

import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.plan.CountJob;
import dev.inlay.sky.internal.plan.Tally;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;

/** Counts a split's rows in the margin of each tile. */
public final class MarginCountMapper extends SplitMapper<IntWritable, BytesWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Tally tally = CountJob.newTally(task.getConfiguration());
    MarginFinder finder = null;
    while (task.nextKeyValue()) {
      Tuple row = task.getCurrentKey();
      if (finder == null) {
        finder = new MarginFinder(row.schema(), task.getConfiguration());
      }
      for (int left = finder.find(row); left > 0; left--) {
        tally.add(finder.tile(left - 1), 0);
      }
    }
    tally.emit(task);
  }
}
