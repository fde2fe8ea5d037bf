package dev.inlay.output.internal;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Tuple;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;

/** The configuration keys that an instance of a format stands for. */
public record OutputSettings(Map<String, String> keys) {
  public OutputSettings {
    keys = Map.copyOf(keys);
  }

  /** The configuration itself if there are no keys, and otherwise a copy that has them. */
  public Configuration over(Configuration conf) {
    return keys.isEmpty() ? conf : writeTo(new Configuration(conf));
  }

  public void applyTo(Job job, Class<? extends OutputFormat<Tuple, NullWritable>> format) {
    writeTo(job.getConfiguration());
    job.setOutputFormatClass(format);
    job.setOutputKeyClass(Tuple.class);
    job.setOutputValueClass(NullWritable.class);
  }

  private Configuration writeTo(Configuration conf) {
    keys.forEach((key, value) -> ConfText.set(conf, key, value));
    return conf;
  }
}
