package dev.inlay.output.avro;

import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.OutputSettings;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes tuples as Avro container files: {@code part-00000.avro} and so on. The folder is set with
 * {@link FileOutputFormat#setOutputPath}.
 *
 * <pre>{@code
 * TupleAvroOutputFormat.builder(Schema.parse("id:long")).compression("zstd").build().applyTo(job);
 * }</pre>
 */
public final class TupleAvroOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  private final OutputSettings settings;

  /** For Hadoop. The settings come from the job's {@code inlay.output.*} keys. */
  public TupleAvroOutputFormat() {
    settings = new OutputSettings(Map.of());
  }

  private TupleAvroOutputFormat(Builder builder) {
    settings = new OutputSettings(builder.keys);
    AvroRowWriter.codec(settings.over(new Configuration(false)));
  }

  /** Starts from deflated files, for rows of this schema. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  /** Makes this the job's output format, and sets its output key and value classes. */
  public void applyTo(Job job) {
    settings.applyTo(job, TupleAvroOutputFormat.class);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    AvroRowWriter.codec(settings.over(job.getConfiguration()));
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    Configuration conf = settings.over(context.getConfiguration());
    return new PartFileWriter(
        context,
        conf,
        getOutputCommitter(context),
        ".avro",
        (out, schema) -> new AvroRowWriter(out, schema, AvroRowWriter.codec(conf)));
  }

  /** Collects the settings. One that is not given is left to the job's configuration. */
  public static final class Builder {
    private final Map<String, String> keys = new HashMap<>();

    private Builder(Schema schema) {
      keys.put(OutputKeys.SCHEMA, schema.toString());
    }

    /** One of deflate, which is the default, none, snappy, zstd and bzip2. */
    public Builder compression(String name) {
      keys.put(OutputKeys.COMPRESSION, name);
      return this;
    }

    /** Refuses an unknown compression with a {@code UsageException}. */
    public TupleAvroOutputFormat build() {
      return new TupleAvroOutputFormat(this);
    }
  }
}
