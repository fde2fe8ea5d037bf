package dev.inlay.interop;

import dev.inlay.interop.internal.Contexts;
import dev.inlay.interop.internal.MapredReader;
import dev.inlay.interop.internal.MapredSplit;
import dev.inlay.interop.internal.RowTextReader;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * {@link RowTextInputFormat} for Hadoop Streaming's {@code -inputformat}, and for other jobs on
 * {@code org.apache.hadoop.mapred}.
 *
 * <p>A command reads one row a line. If {@code stream.map.input.ignoreKey} is set to false, the
 * row's file and a tab come first.
 */
public final class StreamingInputFormat implements InputFormat<Text, Text> {
  /** Ignores the hint: splits are sized by {@code mapreduce.input.fileinputformat.split.*}. */
  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    return MapredSplit.of(new RowTextInputFormat().getSplits(Contexts.job(job)));
  }

  @Override
  public RecordReader<Text, Text> getRecordReader(InputSplit split, JobConf task, Reporter reporter)
      throws IOException {
    // A task opens its reader before it configures its mapper.
    task.setIfUnset("stream.map.input.ignoreKey", "true");
    RowTextReader lines = new RowTextReader();
    return new MapredReader<>(lines, split, task, reporter) {
      @Override
      public Text createKey() {
        return new Text();
      }

      @Override
      public Text createValue() {
        return new Text();
      }

      @Override
      protected void fill(Text file, Text line) {
        file.set(lines.getCurrentKey());
        line.set(lines.getCurrentValue());
      }
    };
  }
}
