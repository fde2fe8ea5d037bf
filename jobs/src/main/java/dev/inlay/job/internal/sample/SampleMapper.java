package dev.inlay.job.internal.sample;

import dev.inlay.error.DataException;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;

/** Reads a probe's key columns, and emits one sample under the probe's number. */
public final class SampleMapper extends SplitMapper<IntWritable, KeySample> {
  static final String CAPACITY = "inlay.sample.keys-per-task";
  static final String SEED = "inlay.sample.seed";

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    KeySample sample = new KeySample();
    try {
      forEachBatch(
          task, index -> reservoir(sample, index, ordinal(task), task.getConfiguration())::offer);
    } catch (DataException leftToTheJob) {
      // A window's start is a guess, so a fault only ends the sample.
      task.progress();
    }
    task.write(new IntWritable(ordinal(task)), sample);
  }

  /** For a task of a job that a {@link Sampler} or a {@link JobSampler} runs. */
  public static KeySample.Reservoir reservoir(
      KeySample sample, Schema index, int ordinal, Configuration conf) {
    return sample.new Reservoir(index, conf.getInt(CAPACITY, 1), conf.getLong(SEED, 0) + ordinal);
  }
}
