package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.StagedDataset;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.Staging;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Turns any input into a dataset: sorted by an index if the options give one, and otherwise in
 * input order. The dataset appears whole or not at all.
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
    long began = System.nanoTime();
    Configuration conf = JobRunner.prepare(settings);
    try (Staging staging = Staging.begin(conf, output, options.mode(), options.resume())) {
      JobRunner runner = new JobRunner(conf, staging.folder(), listener);
      StagedDataset staged = stage(conf, runner);
      staging.publishDataset(staged.schema(), staged.index(), staged.files(), staged.rejects());
      return staged.result(began);
    }
  }

  private StagedDataset stage(Configuration conf, JobRunner runner) throws IOException {
    FileSystem fileSystem = output.getFileSystem(conf);
    if (options.mode() != WriteMode.APPEND || !Manifest.existsIn(fileSystem, output)) {
      return runner.replanning(
          ScanPlan.of(input, conf),
          plan -> write(new FileInput(runner, plan, plan.schema()), options));
    }
    List<String> index = Manifest.read(fileSystem, output).indexColumns();
    Schema schema = Input.of(output).schema(SharedOptions.withoutInputOptions(conf));
    if (!options.index().isEmpty() && !schema.select(options.index()).names().equals(index)) {
      throw new UsageException(
          "--append takes the dataset's index, which is %s and not %s."
              .formatted(index, options.index()));
    }
    return runner.replanning(
        planToAppend(schema, conf),
        plan -> write(new FileInput(runner, plan, schema), options.withIndex(index)));
  }

  private static StagedDataset write(FileInput files, WriteOptions options) throws IOException {
    return new PartitionJob<>(files.runner(), files, options).run(0, 1);
  }

  /** Reads the input as the dataset's columns. */
  private ScanPlan planToAppend(Schema schema, Configuration conf) throws IOException {
    boolean declared =
        input.options(conf).find(SharedOptions.SCHEMA).isPresent()
            || input.options(conf).find(SharedOptions.SCHEMA_FILE).isPresent();
    Input typed =
        declared
            ? input
            : input
                .with(SharedOptions.SCHEMA.name(), schema.toString())
                .with(SharedOptions.SCHEMA_BY_NAME.name(), "true");
    ScanPlan plan = ScanPlan.of(typed, conf);
    for (Column column : plan.schema().columns()) {
      int position = schema.find(column.name());
      if (position < 0 || !schema.column(position).type().equals(column.type())) {
        throw new DataException(
            "The input's column %s cannot be appended to a dataset of %s."
                .formatted(column, schema));
      }
    }
    return plan.select(schema.names());
  }
}
