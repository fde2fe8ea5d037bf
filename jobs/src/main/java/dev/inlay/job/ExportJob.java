package dev.inlay.job;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.internal.table.ExportLayout;
import dev.inlay.job.internal.export.StagedExport;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import dev.inlay.output.avro.TupleAvroOutputFormat;
import dev.inlay.output.ecsv.TupleEcsvOutputFormat;
import dev.inlay.output.fits.TupleFitsOutputFormat;
import dev.inlay.output.json.TupleJsonLinesOutputFormat;
import dev.inlay.output.text.TupleTextOutputFormat;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/**
 * Writes any input as a folder of text, JSON Lines, Avro, FITS or ECSV files, in input order, with
 * {@code _SUCCESS}. The folder appears whole or not at all. Immutable.
 *
 * <pre>{@code
 * Input stars = Input.of(new Path("stars"));
 * ExportJob.toText(stars, new Path("stars-csv"), text -> text.nullString("NA")).run(conf);
 * }</pre>
 */
public final class ExportJob {
  private final Input input;
  private final Path output;
  private final BiConsumer<Job, Schema> format;
  private final WriteMode mode;
  private final boolean oneFile;

  private ExportJob(
      Input input, Path output, BiConsumer<Job, Schema> format, WriteMode mode, boolean oneFile) {
    this.oneFile = oneFile;
    this.input = input;
    this.output = output;
    this.format = format;
    this.mode = mode;
  }

  /** To delimited text. The settings are applied once the input's schema is known. */
  public static ExportJob toText(
      Input input, Path output, UnaryOperator<TupleTextOutputFormat.Builder> settings) {
    return new ExportJob(
        input,
        output,
        (job, schema) -> settings.apply(TupleTextOutputFormat.builder(schema)).build().applyTo(job),
        WriteMode.CREATE,
        false);
  }

  /** To Avro container files. The settings are applied once the input's schema is known. */
  public static ExportJob toAvro(
      Input input, Path output, UnaryOperator<TupleAvroOutputFormat.Builder> settings) {
    return new ExportJob(
        input,
        output,
        (job, schema) -> settings.apply(TupleAvroOutputFormat.builder(schema)).build().applyTo(job),
        WriteMode.CREATE,
        false);
  }

  /** To JSON Lines. The key {@code inlay.output.compression} names a codec. */
  public static ExportJob toJsonLines(Input input, Path output) {
    return new ExportJob(
        input,
        output,
        (job, schema) -> new TupleJsonLinesOutputFormat(schema).applyTo(job),
        WriteMode.CREATE,
        false);
  }

  /** To FITS binary tables. The key {@code inlay.output.compression} names a codec. */
  public static ExportJob toFits(Input input, Path output) {
    return new ExportJob(
        input,
        output,
        (job, schema) -> new TupleFitsOutputFormat(schema).applyTo(job),
        WriteMode.CREATE,
        false);
  }

  /** To astropy's ECSV. The key {@code inlay.output.compression} names a codec. */
  public static ExportJob toEcsv(Input input, Path output) {
    return new ExportJob(
        input,
        output,
        (job, schema) -> new TupleEcsvOutputFormat(schema).applyTo(job),
        WriteMode.CREATE,
        false);
  }

  /** The default is {@link WriteMode#CREATE}. An export cannot be appended to. */
  public ExportJob withMode(WriteMode mode) {
    if (mode == WriteMode.APPEND) {
      throw new UsageException(
          "Only a dataset takes WriteMode.APPEND. An export takes WriteMode.OVERWRITE.");
    }
    return new ExportJob(input, output, format, mode, oneFile);
  }

  /** Writes all rows to one file, which takes one task. By default each task writes a file. */
  public ExportJob inOneFile() {
    return new ExportJob(input, output, format, mode, true);
  }

  /** Runs the job in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /**
   * Runs the job where the configuration says: on the local runner, or on a cluster. Interrupting
   * the thread stops it and cleans up.
   *
   * @throws UsageException if the settings contradict each other, or the output may not be replaced
   * @throws DataException if the input is bad, or has a value that the output cannot hold
   */
  public JobResult run(Configuration settings, JobListener listener) throws IOException {
    return TableWrite.run(
        settings,
        output,
        WriteOptions.defaults().withMode(mode),
        listener,
        write -> {
          write.staging().checkRoomFor(new ExportLayout());
          return write
              .runner()
              .replanning(
                  write.plan(input),
                  plan -> StagedExport.write(write.runner(), plan, format, oneFile));
        });
  }
}
