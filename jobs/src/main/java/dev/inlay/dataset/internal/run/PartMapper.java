package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.job.internal.run.TaskGuard;
import dev.inlay.manifest.Partition;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Takes whole partitions, and records what they came to in the order of its split. */
abstract class PartMapper extends Mapper<Part, NullWritable, Tuple, NullWritable> {
  abstract List<Partition> mapParts(Context task, ParquetSettings settings)
      throws IOException, InterruptedException;

  @Override
  public final void run(Context task) throws IOException, InterruptedException {
    int ordinal = ((PartSplit) task.getInputSplit()).ordinal();
    TaskGuard.run(
        task,
        ordinal,
        () ->
            DatasetCommitter.record(
                task, ordinal, mapParts(task, ParquetSettings.load(task.getConfiguration()))));
  }
}
