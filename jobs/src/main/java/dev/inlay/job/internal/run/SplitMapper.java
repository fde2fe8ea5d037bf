package dev.inlay.job.internal.run;

import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.function.Function;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;

/** A mapper of one of Inlay's jobs: it knows its place in the input, and reports its failures. */
public abstract class SplitMapper<K, V> extends Mapper<Tuple, Object, K, V> {
  private static final int ROWS_PER_RECORD = 4096;

  /** Takes a row, which is good only during the call. */
  public interface RowConsumer {
    void accept(Tuple row) throws IOException, InterruptedException;
  }

  /** Reads the split's rows from the context, and emits what they come to. */
  protected abstract void mapSplit(Context task) throws IOException, InterruptedException;

  /** Takes rows, which are good only during the call. */
  public interface BatchConsumer {
    void accept(Batch rows) throws IOException;
  }

  /** Is told that rows have been added to a batch, and may clear it. */
  public interface Added {
    void run() throws IOException, InterruptedException;
  }

  /** Takes some of a reader's next rows at once, and returns how many. */
  private interface Bulk {
    int take(BatchReader reader) throws IOException, InterruptedException;
  }

  /** Passes on and counts the split's rows, one by one. */
  protected final void forEachRow(Context task, RowConsumer consumer)
      throws IOException, InterruptedException {
    if (task.nextKeyValue()) {
      readFromCurrent(task, consumer, reader -> 0);
    }
  }

  /** Adds the split's rows to a batch of their types, a few at a time, and counts them. */
  protected final void fill(Context task, Batch batch, Added added)
      throws IOException, InterruptedException {
    if (task.nextKeyValue()) {
      fillFromCurrent(task, batch, added);
    }
  }

  /** Passes on and counts the split's rows, in batches where the reader has such. */
  protected final void forEachRowOrBatch(Context task, RowConsumer single, BatchConsumer many)
      throws IOException, InterruptedException {
    if (!task.nextKeyValue()) {
      return;
    }
    Batch batch = new Batch(task.getCurrentKey().schema());
    readFromCurrent(
        task,
        single,
        reader -> {
          int rows = batch.add(reader);
          if (rows > 0) {
            many.accept(batch);
            batch.clear();
          }
          return rows;
        });
  }

  /** As {@link #fill}, into a batch of the rows' own columns. Its user is made if there are any. */
  protected final void forEachBatch(Context task, Function<Schema, BatchConsumer> consumers)
      throws IOException, InterruptedException {
    if (!task.nextKeyValue()) {
      return;
    }
    Batch batch = new Batch(task.getCurrentKey().schema());
    BatchConsumer consumer = consumers.apply(batch.schema());
    fillFromCurrent(
        task,
        batch,
        () -> {
          consumer.accept(batch);
          batch.clear();
        });
  }

  private void fillFromCurrent(Context task, Batch batch, Added added)
      throws IOException, InterruptedException {
    readFromCurrent(
        task,
        row -> {
          batch.add(row);
          added.run();
        },
        reader -> {
          int rows = batch.add(reader);
          if (rows > 0) {
            added.run();
          }
          return rows;
        });
  }

  private void readFromCurrent(Context task, RowConsumer single, Bulk bulk)
      throws IOException, InterruptedException {
    for (boolean more = true; more; more = more && task.nextKeyValue()) {
      single.accept(task.getCurrentKey());
      int rows = 1;
      if (task.getCurrentValue() instanceof RecordReader<?, ?> reader) {
        rows += readPastHadoop(reader, single, bulk);
        more = rows > ROWS_PER_RECORD;
      }
      task.getCounter(JobCounter.ROWS_MAPPED).increment(rows);
      if (Thread.interrupted()) {
        throw new InterruptedException("The task was stopped.");
      }
    }
  }

  /** See {@link BatchingInputFormat}. Only at the end does it return too few rows. */
  private static int readPastHadoop(RecordReader<?, ?> reader, RowConsumer single, Bulk bulk)
      throws IOException, InterruptedException {
    int rows = 0;
    while (rows < ROWS_PER_RECORD) {
      int taken = reader instanceof BatchReader batches ? bulk.take(batches) : 0;
      if (taken == 0) {
        if (!reader.nextKeyValue()) {
          break;
        }
        single.accept((Tuple) reader.getCurrentKey());
      }
      rows += Math.max(1, taken);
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
