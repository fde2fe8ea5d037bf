package dev.inlay.interop;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.interop.internal.LineCodec;
import dev.inlay.output.internal.OutputKeys;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * {@link MapredOutputFormat} for Hadoop Streaming's {@code -outputformat}: each line that the job
 * prints is a row of {@code inlay.output.schema}. The key {@code inlay.lines.output} chooses {@code
 * json}, which is the default, or {@code tsv}. A line that is no such row fails the task.
 */
public final class StreamingOutputFormat implements OutputFormat<Text, Text> {
  private final MapredOutputFormat dataset = new MapredOutputFormat();

  @Override
  public void checkOutputSpecs(@Nullable FileSystem unused, JobConf job) throws IOException {
    // Refuses here what every task would.
    LineCodec.Style.of(job, LineCodec.OUTPUT);
    dataset.checkOutputSpecs(unused, job);
  }

  @Override
  public RecordWriter<Text, Text> getRecordWriter(
      @Nullable FileSystem unused, JobConf task, String name, @Nullable Progressable progress)
      throws IOException {
    Tuple row = new Tuple(OutputKeys.schema(task));
    LineCodec codec = LineCodec.Style.of(task, LineCodec.OUTPUT).codec(row.schema());
    RecordWriter<Tuple, NullWritable> rows = dataset.getRecordWriter(unused, task, name, progress);
    return new RecordWriter<>() {
      @Override
      public void write(Text key, Text value) throws IOException {
        try {
          if (!isUtf8(key) || !isUtf8(value)) {
            throw new DataException("It is not UTF-8.");
          }
          codec.read(key, value, row);
          rows.write(row, NullWritable.get());
        } catch (DataException e) {
          String line = value.getLength() == 0 ? key.toString() : key + "\t" + value;
          throw new DataException(
              "Cannot write the line '%.200s'. %s".formatted(line, e.getMessage()), e);
        }
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        rows.close(reporter);
      }
    };
  }

  private static boolean isUtf8(Text text) {
    return Utf8Check.isValid(text.getBytes(), 0, text.getLength());
  }
}
