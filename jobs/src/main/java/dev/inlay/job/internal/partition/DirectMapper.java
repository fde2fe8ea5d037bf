package dev.inlay.job.internal.partition;

import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.output.parquet.internal.TupleFileWriter;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;

/** Writes a split's rows to files of their own, with no shuffle. */
public final class DirectMapper extends SplitMapper<Tuple, NullWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    try (var writer =
        new TupleFileWriter(ParquetSettings.load(conf), new TaskFiles(task), TaskMemory.of(conf))) {
      fill(task, writer.batch(), writer::writeIfFull);
      DatasetCommitter.record(task, ordinal(task), writer.finish());
    }
  }
}
