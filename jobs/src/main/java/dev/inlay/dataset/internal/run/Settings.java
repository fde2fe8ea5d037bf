package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.ProgressListener;
import dev.inlay.job.JobListener;
import dev.inlay.job.internal.local.LocalRunner;
import org.apache.hadoop.conf.Configuration;

/** Where a dataset's jobs run, and who hears of them. */
public record Settings(Configuration conf, ProgressListener progress, JobListener listener) {
  public static Settings of(Configuration given) {
    Configuration conf = new Configuration(given);
    LocalRunner.tuneFileSystem(conf);
    return new Settings(conf, ProgressListener.OFF, JobListener.SILENT);
  }
}
