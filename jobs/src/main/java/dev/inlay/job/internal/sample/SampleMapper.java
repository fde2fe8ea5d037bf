package dev.inlay.job.internal.sample;

import dev.inlay.error.DataException;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;

/** Reads a probe's key columns, and emits one sample under the probe's number. */
public final class SampleMapper extends SplitMapper<IntWritable, KeySample> {
  static final String CAPACITY = "inlay.sample.keys-per-task";
  static final String SEED = "inlay.sample.seed";

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    KeySample sample = new KeySample();
    KeySample.Reservoir reservoir = null;
    while (hasRow(task)) {
      Tuple row = task.getCurrentKey();
      if (reservoir == null) {
        long seed = conf.getLong(SEED, 0) + ordinal(task);
        reservoir = sample.new Reservoir(row.schema(), conf.getInt(CAPACITY, 1), seed);
      }
      reservoir.offer(row);
    }
    task.write(new IntWritable(ordinal(task)), sample);
  }

  /** A window's start is a guess, so a fault only ends the sample. */
  private boolean hasRow(Context task) throws IOException, InterruptedException {
    try {
      return task.nextKeyValue();
    } catch (DataException leftToTheJob) {
      return false;
    }
  }
}
