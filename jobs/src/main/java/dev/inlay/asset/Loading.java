package dev.inlay.asset;

import dev.inlay.input.Input;
import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Target;
import dev.inlay.job.CompactJob;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.load.Arrivals;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How an asset grows by incremental imports. */
record Loading(Input input, WriteOptions options, boolean compacts) {
  /** Whether a load would read a file, or would fail and say why. */
  boolean hasWork(Configuration settings, Path folder) {
    try {
      Configuration conf = new Configuration(settings);
      OwnOutput.declare(conf, folder);
      return !Arrivals.find(
              input, new Target(folder, conf), conf, options.onChange(), JobListener.SILENT)
          .isEmpty();
    } catch (IOException forTheLoadToTell) {
      return true;
    }
  }

  /** The result has the figures of the import alone. */
  JobResult run(Configuration conf, Path folder, List<String> index, JobListener listener)
      throws IOException {
    WriteOptions indexed = index.isEmpty() ? options : options.withIndex(index);
    JobResult result =
        ImportJob.of(input, folder, indexed.withIncremental(true)).run(conf, listener);
    if (compacts && Manifest.existsIn(Store.of(folder, conf).fileSystem(), folder)) {
      CompactJob.of(
              folder,
              options
                  .withIncremental(false)
                  .withEvolve(false)
                  .withKeep(Keep.ALL)
                  .withPortable(false))
          .run(conf, listener);
    }
    return result;
  }
}
