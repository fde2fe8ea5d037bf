package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.load.Compaction;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Tidies a dataset in place, and leaves it sorted by its index. It rewrites only files that
 * overlap, are too small or too large, or have an older schema. Loads may run meanwhile.
 *
 * <pre>{@code
 * JobResult result = CompactJob.of(new Path("sales"), WriteOptions.defaults()).run(conf);
 * }</pre>
 */
public final class CompactJob {
  private final Path dataset;
  private final WriteOptions options;

  private CompactJob(Path dataset, WriteOptions options) {
    this.dataset = dataset;
    this.options = options;
  }

  /**
   * Describes a job. Nothing is read before {@link #run}.
   *
   * @param options how to write the new files. With no limit, those that the dataset remembers
   *     apply.
   */
  public static CompactJob of(Path dataset, WriteOptions options) {
    return new CompactJob(
        dataset,
        Options.requireNoLoad(options).withOverwritePartitions(false).withMode(WriteMode.APPEND));
  }

  /** Runs the job in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /**
   * Runs the job where the configuration says. The result counts the rows and files that it
   * rewrote.
   *
   * @throws DataException if the folder holds no dataset
   */
  public JobResult run(Configuration conf, JobListener listener) throws IOException {
    if (!Manifest.existsIn(Store.of(dataset, conf).fileSystem(), dataset)) {
      throw new DataException(
          PathText.of(dataset) + " is not a dataset: it has no " + Manifest.FILE + ".");
    }
    Compaction work = new Compaction(dataset, options);
    JobResult total = TableWrite.NOTHING;
    do {
      total = total.plus(TableWrite.runUntilClear(conf, dataset, null, options, listener, work));
    } while (work.hasMore());
    return total;
  }
}
