package dev.inlay.job.internal.export;

import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;

/** Passes a split's rows on, to a file that is numbered by the split's place in the input. */
public final class ExportMapper extends SplitMapper<Tuple, NullWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    task.getConfiguration().setInt(OutputKeys.PART_NUMBER, ordinal(task));
    while (task.nextKeyValue()) {
      task.write(task.getCurrentKey(), NullWritable.get());
    }
  }
}
