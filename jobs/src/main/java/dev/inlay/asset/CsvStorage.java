package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.export.StagedExport;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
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

  @Override
  public JobResult save(Configuration settings, Dataset rows, Path folder, JobListener listener)
      throws IOException {
    Configuration conf = new Configuration(settings);
    // It is meant for the sources, and would scatter a small result over many files.
    conf.unset(FileInputFormat.SPLIT_MAXSIZE);
    WriteOptions overwrite = WriteOptions.defaults().withMode(WriteMode.OVERWRITE);
    return TableWrite.run(
        conf, folder, overwrite, listener, write -> stage(rows.withListener(listener), write));
  }

  private static TableWrite.Staged stage(Dataset rows, TableWrite write) throws IOException {
    Path scratch = new Path(write.staging().folder(), "rows");
    JobResult computed = rows.save(scratch, WriteOptions.defaults());
    TableWrite.Staged export =
        StagedExport.write(
            write.runner(),
            ScanPlan.of(Input.of(scratch), write.conf()),
            (job, schema) ->
                TupleTextOutputFormat.builder(schema)
                    .nullString(nullText(schema))
                    .build()
                    .applyTo(job),
            /* oneFile= */ false);
    List<Path> rejects =
        Store.of(scratch, write.conf()).list(new Path(scratch, TableLayout.REJECTS));
    JobResult written = export.figures();
    return new TableWrite.Staged(
        export.content().withRejects(rejects),
        new JobResult(
            computed.rowsRead(),
            written.rowsWritten(),
            computed.rowsRejected(),
            computed.rowsSkipped(),
            written.files(),
            computed.bytesRead(),
            written.bytesWritten(),
            written.elapsed()));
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
