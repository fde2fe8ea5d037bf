package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.input.Input;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.export.StagedExport;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.Staging;
import dev.inlay.output.text.TupleTextOutputFormat;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * An asset as an export. The rows pass through a scratch dataset, so small partitions share a file.
 */
final class CsvStorage implements AssetStorage {
  private static final String REJECTS = "_rejects";

  @Override
  public JobResult save(Configuration settings, Dataset rows, Path folder, JobListener listener)
      throws IOException {
    long began = System.nanoTime();
    Configuration conf = JobRunner.prepare(settings);
    // It is meant for the sources, and would scatter a small result over many files.
    conf.unset(FileInputFormat.SPLIT_MAXSIZE);
    try (Staging staging = Staging.begin(conf, folder, WriteMode.OVERWRITE)) {
      Path scratch = new Path(staging.folder(), "rows");
      JobResult computed = rows.withListener(listener).save(scratch, WriteOptions.defaults());
      StagedExport export =
          StagedExport.write(
              new JobRunner(conf, staging.folder(), listener),
              ScanPlan.of(Input.of(scratch), conf),
              (job, schema) ->
                  TupleTextOutputFormat.builder(schema)
                      .nullString(nullText(schema))
                      .build()
                      .applyTo(job));
      if (computed.rowsRejected() > 0) {
        Store.of(scratch, conf)
            .move(new Path(scratch, REJECTS), new Path(export.folder(), REJECTS));
      }
      staging.publishFolder(export.folder());
      JobResult written = export.result(began);
      return new JobResult(
          computed.rowsRead(),
          written.rowsWritten(),
          computed.rowsRejected(),
          computed.rowsSkipped(),
          written.files(),
          computed.bytesRead(),
          written.bytesWritten(),
          written.elapsed());
    }
  }

  @Override
  public Dataset load(Configuration conf, Path folder, Schema columns, List<String> index)
      throws IOException {
    Input text =
        Input.of(folder)
            .with("separator", ",")
            .withList("null", List.of(nullText(columns)))
            .with(SharedOptions.SCHEMA.name(), columns.toString());
    return Dataset.open(conf, text).withIndex(index);
  }

  /** Readers skip a blank line, so a null that stands alone needs a spelling. pandas knows this. */
  private static String nullText(Schema columns) {
    return columns.size() == 1 ? "NA" : "";
  }

  @Override
  public String version() {
    return "csv";
  }
}
