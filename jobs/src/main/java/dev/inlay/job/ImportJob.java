package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.job.internal.partition.FileInput;
import dev.inlay.job.internal.partition.PartitionJob;
import dev.inlay.job.internal.partition.SpooledInput;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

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
  /** How far the progress has come once files that cannot be split have been read. */
  private static final double SPOOLED = 0.5;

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
    return TableWrite.run(settings, output, options, listener, this::stage);
  }

  private TableWrite.@Nullable Staged stage(TableWrite write) throws IOException {
    JobRunner runner = write.runner();
    AppendCheck append = write.staging().appendCheck();
    if (append == null) {
      return runner.replanning(
          noted(ScanPlan.of(input, write.conf()), write),
          plan -> write(new FileInput(runner, plan, plan.schema()), options));
    }
    Schema schema = Input.of(output).schema(SharedOptions.withoutInputOptions(write.conf()));
    if (!options.index().isEmpty()) {
      append.checkIndex(schema.select(options.index()).names());
    }
    ScanPlan typed = noted(ScanPlan.toAppend(input, schema, write.conf()), write);
    if (write.hasLanded()) {
      return null;
    }
    append.checkColumnsByName(schema, typed.schema());
    append.keepArrowTypes(write.conf(), schema);
    return runner.replanning(
        typed.select(schema.names()),
        plan -> write(new FileInput(runner, plan, schema), options.withIndex(append.index())));
  }

  /** An append is known by the user's own options, which a dataset's columns do not change. */
  private ScanPlan noted(ScanPlan plan, TableWrite write) throws IOException {
    write.reads(plan, /* keepsRows= */ true);
    write.identify(new TreeMap<>(input.options(write.conf()).stored()));
    return plan;
  }

  private static TableWrite.Staged write(FileInput files, WriteOptions options) throws IOException {
    if (!SpooledInput.suits(files, options)) {
      return new PartitionJob<>(files.runner(), files, options).run(0, 1).asDataset();
    }
    SpooledInput spooled = SpooledInput.read(files, options, new Stage("Reading", 0, SPOOLED));
    return new PartitionJob<>(files.runner(), spooled, options).run(SPOOLED, 1).asDataset();
  }
}
