package dev.inlay.sky.internal.plan;

import dev.inlay.job.internal.run.TaskGuard;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up the tallies of more mappers than the client should read. */
public final class TallyReducer
    extends Reducer<IntWritable, BytesWritable, IntWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskGuard.run(
        task,
        TaskGuard.AFTER_ALL_SPLITS,
        () -> {
          Tally tally = CountJob.newTally(task.getConfiguration());
          while (task.nextKeyValue()) {
            tally.merge(task.getCurrentKey().get(), task.getCurrentValue());
          }
          tally.emit(task);
        });
  }
}
