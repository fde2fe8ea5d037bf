package dev.inlay.output.ecsv;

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
 * Writes tuples as astropy's ECSV: {@code part-00000.ecsv} and so on. The folder is set with {@link
 * FileOutputFormat#setOutputPath}, and the codec with {@code inlay.output.compression}.
 *
 * <pre>{@code
 * new TupleEcsvOutputFormat(Schema.parse("id:long,flux:double")).applyTo(job);
 * }</pre>
 */
public final class TupleEcsvOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  private final OutputSettings settings;

  /** For Hadoop. The settings come from the job's {@code inlay.output.*} keys. */
  public TupleEcsvOutputFormat() {
    settings = new OutputSettings(Map.of());
  }

  /** For rows of this schema. */
  public TupleEcsvOutputFormat(Schema schema) {
    settings = new OutputSettings(Map.of(OutputKeys.SCHEMA, schema.toString()));
  }

  /** Makes this the job's output format, and sets its output key and value classes. */
  public void applyTo(Job job) {
    settings.applyTo(job, TupleEcsvOutputFormat.class);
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
        ".ecsv",
        EcsvRowWriter::new);
  }
}
