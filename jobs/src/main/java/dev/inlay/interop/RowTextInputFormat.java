package dev.inlay.interop;

import dev.inlay.input.TupleInputFormat;
import dev.inlay.interop.internal.LineCodec;
import dev.inlay.interop.internal.RowTextReader;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * What {@link TupleInputFormat} reads, as text that any language takes: the value is a row as one
 * line, and the key is the file that it came from. The key {@code inlay.lines.input} chooses {@code
 * json}, which is the default, or {@code tsv}.
 */
public final class RowTextInputFormat extends InputFormat<Text, Text> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    // Refuses here what every task would.
    LineCodec.Style.of(job.getConfiguration(), LineCodec.INPUT);
    return new TupleInputFormat().getSplits(job);
  }

  @Override
  public RecordReader<Text, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
    return new RowTextReader();
  }
}
