package dev.inlay.output.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.value.ValueText;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.OutputSettings;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes tuples as JSON Lines: {@code part-00000.jsonl} and so on, with an object for each row. The
 * folder is set with {@link FileOutputFormat#setOutputPath}, and the codec with {@code
 * inlay.output.compression}.
 *
 * <pre>{@code
 * new TupleJsonLinesOutputFormat(Schema.parse("id:long,tags:list<string>")).applyTo(job);
 * }</pre>
 */
public final class TupleJsonLinesOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  private final OutputSettings settings;

  /** For Hadoop. The settings come from the job's {@code inlay.output.*} keys. */
  public TupleJsonLinesOutputFormat() {
    settings = new OutputSettings(Map.of());
  }

  /** For rows of this schema. */
  public TupleJsonLinesOutputFormat(Schema schema) {
    settings = new OutputSettings(Map.of(OutputKeys.SCHEMA, schema.toString()));
  }

  /** Makes this the job's output format, and sets its output key and value classes. */
  public void applyTo(Job job) {
    settings.applyTo(job, TupleJsonLinesOutputFormat.class);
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
        ".jsonl",
        (out, schema) -> new Lines(out));
  }

  private static final class Lines implements RowWriter {
    private final OutputStream out;
    private final JsonGenerator json;

    Lines(OutputStream out) throws IOException {
      this.out = out;
      json = ValueText.jsonGenerator(out).setRootValueSeparator(null);
    }

    @Override
    public void write(Tuple row) throws IOException {
      ValueText.writeJsonLine(row, json);
    }

    @Override
    public void close() throws IOException {
      try (out) {
        json.close();
      }
    }
  }
}
