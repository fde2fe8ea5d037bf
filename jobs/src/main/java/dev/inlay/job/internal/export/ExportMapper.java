package dev.inlay.job.internal.export;

import dev.inlay.job.internal.run.BatchingInputFormat;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Passes a split's rows on, to a file that is numbered by the split's place in the input. */
public final class ExportMapper extends SplitMapper<Tuple, NullWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    task.getConfiguration().setInt(OutputKeys.PART_NUMBER, ordinal(task));
    RecordWriter<Tuple, NullWritable> writer =
        format(task.getConfiguration()).getRecordWriter(task);
    try (Closeable file = () -> close(writer, task)) {
      forEachRowOrBatch(
          task, row -> writer.write(row, NullWritable.get()), ((PartFileWriter) writer)::write);
    }
  }

  /**
   * Makes this the mapper of a job whose input and output formats are set. It opens the output
   * itself, because Hadoop's context adds up the file systems' statistics twice for each row.
   */
  static void install(Job job) {
    job.setMapperClass(ExportMapper.class);
    job.setNumReduceTasks(0);
    BatchingInputFormat.wrap(job);
    Configuration conf = job.getConfiguration();
    conf.set(LazyOutputFormat.OUTPUT_FORMAT, conf.get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR));
    job.setOutputFormatClass(LazyOutputFormat.class);
  }

  @SuppressWarnings("unchecked") // An export's formats take tuples.
  private static OutputFormat<Tuple, NullWritable> format(Configuration conf) {
    return (OutputFormat<Tuple, NullWritable>)
        ReflectionUtils.newInstance(conf.getClass(LazyOutputFormat.OUTPUT_FORMAT, null), conf);
  }

  private static void close(RecordWriter<Tuple, NullWritable> writer, TaskAttemptContext task)
      throws IOException {
    try {
      writer.close(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped.");
    }
  }
}
