package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.job.internal.load.Load;
import dev.inlay.job.internal.run.Options;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Turns any input into a dataset: sorted by an index if the options give one, and otherwise in
 * input order. The dataset appears whole or not at all.
 *
 * <pre>{@code
 * WriteOptions byDay = WriteOptions.defaults().withIndex(List.of("day"));
 * JobResult result = ImportJob.of(Input.of(new Path("logs")), new Path("visits"), byDay).run(conf);
 * }</pre>
 */
public final class ImportJob {
  private final Input input;
  private final Path output;
  private final WriteOptions options;

  private ImportJob(Input input, Path output, WriteOptions options) {
    this.input = input;
    this.output = output;
    this.options = options;
  }

  /** Describes a job. Nothing is read before {@link #run}. */
  public static ImportJob of(Input input, Path output, WriteOptions options) {
    if (options.incremental() && options.mode() == WriteMode.OVERWRITE) {
      throw new UsageException(
          "WriteOptions.withIncremental() creates a dataset or appends to it, so it does not go with WriteMode.OVERWRITE.");
    }
    if (!options.incremental() && options.onChange() != OnChange.FAIL) {
      throw new UsageException("WriteOptions.withOnChange() needs WriteOptions.withIncremental().");
    }
    return new ImportJob(input, output, options);
  }

  /** Runs the job in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /**
   * Runs the job where the configuration says: on the local runner, or on a cluster. Interrupting
   * the thread stops it and cleans up.
   *
   * @throws UsageException if the options do not fit the input
   * @throws DataException if the input is bad; the message says where
   */
  public JobResult run(Configuration settings, JobListener listener) throws IOException {
    Load load = new Load(input, output, options);
    return Options.loads(options) && load.options().mode() == WriteMode.APPEND
        ? TableWrite.runUntilClear(settings, output, load.options(), listener, load)
        : TableWrite.run(settings, output, options, listener, load);
  }
}
