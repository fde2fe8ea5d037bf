package dev.inlay.job.internal.partition;

import dev.inlay.job.internal.run.TaskGuard;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Sorts its ranges one after another, and writes them as files that keep the limits. */
public final class PartitionReducer extends Reducer<BlockKey, BytesWritable, Tuple, NullWritable> {
  /** True makes one file of each range, in place of cutting files by the limits. */
  public static final String FILE_PER_RANGE = "inlay.job.file-per-range";

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskGuard.run(task, TaskGuard.AFTER_ALL_SPLITS, () -> reduceAll(task));
  }

  private void reduceAll(Context task) throws IOException, InterruptedException {
    try (RangeWriter writer = new RangeWriter(task)) {
      while (task.nextKey()) {
        for (BytesWritable block : task.getValues()) {
          writer.add(task.getCurrentKey(), block);
        }
      }
      writer.finish(task.getTaskAttemptID().getTaskID().getId());
    }
  }
}
