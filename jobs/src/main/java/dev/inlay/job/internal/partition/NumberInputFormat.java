package dev.inlay.job.internal.partition;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each task one number of a run. */
public final class NumberInputFormat extends InputFormat<IntWritable, NullWritable> {
  private static final String RUN = "inlay.job.numbers";

  static void install(Job job, int from, int to) {
    job.getConfiguration().set(RUN, from + "," + to);
    job.setInputFormatClass(NumberInputFormat.class);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    Configuration conf = job.getConfiguration();
    int[] run = conf.getInts(RUN);
    return IntStream.range(run[0], run[1]).<InputSplit>mapToObj(Split::new).toList();
  }

  @Override
  public RecordReader<IntWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new RecordReader<>() {
      private int calls;

      @Override
      public void initialize(InputSplit same, TaskAttemptContext sameTask) {}

      @Override
      public boolean nextKeyValue() {
        return calls++ == 0;
      }

      @Override
      public IntWritable getCurrentKey() {
        return ((Split) split).number;
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return calls > 1 ? 1 : 0;
      }

      @Override
      public void close() {}
    };
  }

  /** One number. */
  public static final class Split extends InputSplit implements Writable {
    private final IntWritable number;

    public Split() {
      this(0);
    }

    private Split(int number) {
      this.number = new IntWritable(number);
    }

    @Override
    public long getLength() {
      return 1;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      number.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number.readFields(in);
    }
  }
}
