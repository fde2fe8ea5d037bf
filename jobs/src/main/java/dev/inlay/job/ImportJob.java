package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.job.internal.load.Iceberg;
import dev.inlay.job.internal.load.Load;
import dev.inlay.job.internal.run.Options;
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
  private final WriteOptions options;
  private final Run run;

  private interface Run {
    JobResult start(Input input, WriteOptions options, Configuration conf, JobListener listener)
        throws IOException;
  }

  private ImportJob(Input input, WriteOptions options, Run run) {
    Options.withImpliedMode(options);
    if (options.portable() && options.encoding().equals("compact")) {
      throw new UsageException(
          "WriteOptions.withPortable() needs WriteOptions.withEncoding(plain), since Spark 3.2 lacks the others.");
    }
    if (!options.incremental() && options.onChange() != OnChange.FAIL) {
      throw new UsageException("WriteOptions.withOnChange() needs WriteOptions.withIncremental().");
    }
    this.input = input;
    this.options = options;
    this.run = run;
  }

  /** Describes a job. Nothing is read before {@link #run}. */
  public static ImportJob of(Input input, Path output, WriteOptions options) {
    return new ImportJob(
        input,
        options,
        (rows, how, conf, listener) -> new Load(rows, null, how).run(conf, output, listener));
  }

  /**
   * Describes a job that writes an Iceberg table in a folder. It needs the module {@code
   * inlay-iceberg}. A table that exists keeps its columns, partitioning and sort order.
   */
  public static ImportJob toIceberg(Input input, Path folder, WriteOptions options) {
    return toIceberg(input, options, (service, conf) -> service.inFolder(folder, conf));
  }

  /**
   * As {@link #toIceberg}, for a table such as {@code shop.sales} in the catalog that {@code
   * inlay.catalog.*} keys set up.
   */
  public static ImportJob toIcebergTable(Input input, String name, WriteOptions options) {
    return toIceberg(input, options, (service, conf) -> service.inCatalog(name, conf));
  }

  private static ImportJob toIceberg(Input input, WriteOptions options, Iceberg.Locator locator) {
    return new ImportJob(
        input,
        options,
        (rows, how, conf, listener) ->
            Iceberg.with(
                locator,
                conf,
                table -> new Load(rows, table, how).run(conf, table.location(), listener)));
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
    return run.start(input, options, settings, listener);
  }
}
