package dev.inlay.job.internal.run;

import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Lets a {@link SplitMapper} take rows straight from another InputFormat's reader, which is the
 * value of each record. Hadoop takes several locks for a record, to count it and to note the
 * progress, and for narrow rows that is a quarter of a mapper's time.
 */
public final class BatchingInputFormat extends InputFormat<Tuple, Object> {
  private static final String WRAPPED = "inlay.job.input-format";

  /** Wraps the job's InputFormat. Its mapper has to read through {@link SplitMapper#forEachRow}. */
  public static void wrap(Job job) {
    Configuration conf = job.getConfiguration();
    conf.set(WRAPPED, conf.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR));
    job.setInputFormatClass(BatchingInputFormat.class);
  }

  private static InputFormat<?, ?> wrapped(JobContext job) {
    Configuration conf = job.getConfiguration();
    return (InputFormat<?, ?>) ReflectionUtils.newInstance(conf.getClass(WRAPPED, null), conf);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    return wrapped(job).getSplits(job);
  }

  @Override
  public RecordReader<Tuple, Object> createRecordReader(InputSplit split, TaskAttemptContext task)
      throws IOException, InterruptedException {
    RecordReader<?, ?> reader = wrapped(task).createRecordReader(split, task);
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit same, TaskAttemptContext sameTask)
          throws IOException, InterruptedException {
        reader.initialize(same, sameTask);
      }

      @Override
      public boolean nextKeyValue() throws IOException, InterruptedException {
        return reader.nextKeyValue();
      }

      @Override
      public Tuple getCurrentKey() throws IOException, InterruptedException {
        return (Tuple) reader.getCurrentKey();
      }

      @Override
      public Object getCurrentValue() {
        return reader;
      }

      @Override
      public float getProgress() throws IOException, InterruptedException {
        return reader.getProgress();
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
