package dev.inlay.interop.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.internal.task.SplitReader;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A split's rows as lines, each keyed by its file. */
public final class RowTextReader extends RecordReader<Text, Text> {
  private final SplitReader rows = new SplitReader();
  private final Text name = new Text();
  private final Text line = new Text();
  private @Nullable LineCodec codec;
  private @Nullable InputFile named;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
    rows.initialize(split, task);
    codec = LineCodec.Style.of(task.getConfiguration(), LineCodec.INPUT).codec(rows.row().schema());
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (!rows.nextKeyValue()) {
      return false;
    }
    if (!rows.file().equals(named)) {
      named = rows.file();
      name.set(named.toString());
    }
    requireNonNull(codec).write(rows.row(), line);
    return true;
  }

  @Override
  public Text getCurrentKey() {
    return name;
  }

  @Override
  public Text getCurrentValue() {
    return line;
  }

  @Override
  public float getProgress() {
    return rows.getProgress();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
