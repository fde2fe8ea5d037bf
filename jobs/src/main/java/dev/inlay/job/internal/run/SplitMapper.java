package dev.inlay.job.internal.run;

import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;

/** A mapper of one of Inlay's jobs: it knows its place in the input, and reports its failures. */
public abstract class SplitMapper<K, V> extends Mapper<Tuple, Object, K, V> {
  private static final int ROWS_PER_RECORD = 1024;

  /** Takes a row, which is good only during the call. */
  public interface RowConsumer {
    void accept(Tuple row) throws IOException, InterruptedException;
  }

  /** Reads the split's rows from the context, and emits what they come to. */
  protected abstract void mapSplit(Context task) throws IOException, InterruptedException;

  /** Passes on and counts the split's rows; in batches, under {@link BatchingInputFormat}. */
  protected final void forEachRow(Context task, RowConsumer consumer)
      throws IOException, InterruptedException {
    for (boolean more = true; more && task.nextKeyValue(); ) {
      consumer.accept(task.getCurrentKey());
      int rows = 1;
      if (task.getCurrentValue() instanceof RecordReader<?, ?> reader) {
        rows += readBatch(reader, consumer);
        more = rows == ROWS_PER_RECORD;
      }
      task.getCounter(JobCounter.ROWS_MAPPED).increment(rows);
      if (Thread.interrupted()) {
        throw new InterruptedException("The task was stopped.");
      }
    }
  }

  private static int readBatch(RecordReader<?, ?> reader, RowConsumer consumer)
      throws IOException, InterruptedException {
    int rows = 0;
    for (; rows < ROWS_PER_RECORD - 1 && reader.nextKeyValue(); rows++) {
      consumer.accept((Tuple) reader.getCurrentKey());
    }
    return rows;
  }

  /** The split's place in input order. */
  protected final int ordinal(Context task) {
    InputSplit current =
        task.getInputSplit() instanceof SplitRun run ? run.current() : task.getInputSplit();
    if (current instanceof OrderedSplit split) {
      return split.ordinal();
    }
    return current instanceof TupleSplit split ? split.ordinal() : 0;
  }

  @Override
  public final void run(Context task) throws IOException, InterruptedException {
    do {
      TaskGuard.run(task, ordinal(task), () -> mapSplit(task));
    } while (task.getInputSplit() instanceof SplitRun run && run.advance());
  }
}
