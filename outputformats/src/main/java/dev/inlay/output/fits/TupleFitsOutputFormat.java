package dev.inlay.output.fits;

import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.OutputSettings;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes tuples as FITS binary tables: {@code part-00000.fits} and so on. The folder is set with
 * {@link FileOutputFormat#setOutputPath}, and the codec with {@code inlay.output.compression}.
 *
 * <pre>{@code
 * new TupleFitsOutputFormat(Schema.parse("id:long,flux:double")).applyTo(job);
 * }</pre>
 */
public final class TupleFitsOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  private final OutputSettings settings;

  /** For Hadoop. The settings come from the job's {@code inlay.output.*} keys. */
  public TupleFitsOutputFormat() {
    settings = new OutputSettings(Map.of());
  }

  /** For rows of this schema. */
  public TupleFitsOutputFormat(Schema schema) {
    settings = new OutputSettings(Map.of(OutputKeys.SCHEMA, schema.toString()));
  }

  /** Makes this the job's output format, and sets its output key and value classes. */
  public void applyTo(Job job) {
    settings.applyTo(job, TupleFitsOutputFormat.class);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    OutputKeys.compression(job.getConfiguration());
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    return PartFileWriter.compressed(
        context,
        settings.over(context.getConfiguration()),
        getOutputCommitter(context),
        ".fits",
        FitsRowWriter::new);
  }
}
