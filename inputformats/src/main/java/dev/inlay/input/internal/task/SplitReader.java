package dev.inlay.input.internal.task;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.rejects.Policy;
import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.fs.Pulse;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a split in turn, under the data policy. */
public final class SplitReader extends RecordReader<Tuple, NullWritable> implements BatchReader {
  private static final int ROWS_BETWEEN_COUNTER_UPDATES = 1 << 14;

  private @Nullable Reading reading;

  /** A mapper knows that its key is reused. Others, such as Spark, keep what they are given. */
  private boolean copiesRows;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
    TupleSplit own = (TupleSplit) split;
    TaskPlan plan = own.plan(task.getConfiguration());
    Policy policy = Policy.of(plan.readers().options());
    RejectKeeper keeper = policy.setsAside() ? new RejectKeeper(plan, policy, own.ordinal()) : null;
    reading = new Reading(own, plan.readers(), keeper, task);
    copiesRows = !(task instanceof MapContext);
    CurrentFile.announceIfOnly(reading.parts, task);
  }

  /** For a split that belongs to no job of its own, and so cannot set bad records aside. */
  public void initialize(TupleSplit split, ReaderFactory readers, TaskAttemptContext task) {
    reading = new Reading(split, readers, null, task);
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    return requireNonNull(reading).next();
  }

  @Override
  public int read(ColumnVector[] columns, int at, int most) throws IOException {
    return requireNonNull(reading).read(columns, at, most);
  }

  @Override
  public Tuple getCurrentKey() {
    return copiesRows ? row().copy() : row();
  }

  /** The tuple that every row is read into. */
  public Tuple row() {
    return requireNonNull(reading).row;
  }

  /** The file of the current row. */
  public InputFile file() {
    return requireNonNull(reading).parts.get(reading.partNumber).file();
  }

  @Override
  public NullWritable getCurrentValue() {
    return NullWritable.get();
  }

  @Override
  public float getProgress() {
    return reading == null ? 0 : reading.progress;
  }

  @Override
  public void close() throws IOException {
    if (reading != null) {
      reading.close();
    }
  }

  private static final class Reading implements Closeable {
    /** Hadoop asks for the progress after every row, so it is worked out only now and then. */
    private static final int ROWS_BETWEEN_PROGRESS_UPDATES = 1 << 10;

    private final TupleSplit split;
    private final TaskAttemptContext task;
    private final List<FilePart> parts;
    private final ReaderFactory readers;
    private final Policy policy;
    private final @Nullable RejectKeeper keeper;
    private final Tuple row;
    private final Doubts doubts = new Doubts();
    private @Nullable PartReader reader;
    private int partNumber;
    private long bytesDone;
    private float progress;
    private boolean finished;
    private int uncountedRecords;
    private int uncountedBad;
    private long countedFiltered;

    Reading(
        TupleSplit split,
        ReaderFactory readers,
        @Nullable RejectKeeper keeper,
        TaskAttemptContext task) {
      this.split = split;
      this.task = task;
      parts = split.parts();
      this.readers = readers;
      this.keeper = keeper;
      policy = Policy.of(readers.options());
      row = new Tuple(readers.schema());
    }

    boolean next() throws IOException {
      for (PartReader source = reader; source != null || (source = openPart()) != null; ) {
        try {
          if (source.next(row)) {
            count(1, source);
            return true;
          }
          finishPart(source);
          source = null;
        } catch (BadRecordException e) {
          judge(e, requireNonNull(source));
        }
      }
      return false;
    }

    private void judge(BadRecordException fault, PartReader source) throws IOException {
      if (keeper == null) {
        policy.tolerate(fault, source, 1);
      } else {
        keeper.setAside(fault, source, partNumber);
      }
      uncountedBad++;
      count(1, source);
    }

    int read(ColumnVector[] columns, int at, int most) throws IOException {
      if (reader == null) {
        return 0;
      }
      int rows = reader.read(columns, at, most);
      count(rows, reader);
      return rows;
    }

    private void count(int records, PartReader source) {
      uncountedRecords += records;
      if (uncountedRecords % ROWS_BETWEEN_PROGRESS_UPDATES < records) {
        setProgress(bytesDone + source.progress() * (float) parts.get(partNumber).length());
        if (uncountedRecords >= ROWS_BETWEEN_COUNTER_UPDATES) {
          updateCounters();
        }
      }
    }

    private void setProgress(float bytes) {
      progress = Math.min(1, bytes / (float) Math.max(1, split.getLength()));
    }

    private @Nullable PartReader openPart() throws IOException {
      if (partNumber < parts.size()) {
        Pulse.reportTo(task);
        CurrentFile.announce(parts.get(partNumber), task);
        reader = readers.open(parts.get(partNumber));
      } else if (!finished) {
        finished = true;
        progress = 1;
        updateCounters();
        if (!readers.options().isSampling()) {
          DoubtNotes.report(doubts, task);
        }
        if (keeper != null) {
          keeper.finishSplit();
        }
      }
      return reader;
    }

    private void finishPart(PartReader source) throws IOException {
      countFiltered(source);
      countedFiltered = 0;
      source.drainDoubts(doubts, source.file().toString());
      if (source.valuesCut() > 0) {
        task.getCounter(InputCounter.VALUES_CUT).increment(source.valuesCut());
      }
      reader = null;
      source.close();
      FilePart part = parts.get(partNumber);
      if (keeper != null) {
        keeper.finishPart(partNumber, part, source.records());
      }
      partNumber++;
      bytesDone += part.length();
      setProgress((float) bytesDone);
      task.progress();
    }

    private void countFiltered(PartReader source) {
      long more = source.filtered() - countedFiltered;
      if (more > 0) {
        task.getCounter(InputCounter.READ).increment(more);
        task.getCounter(InputCounter.FILTERED).increment(more);
        countedFiltered += more;
      }
    }

    private void updateCounters() {
      if (reader != null) {
        countFiltered(reader);
      }
      task.getCounter(InputCounter.READ).increment(uncountedRecords);
      if (uncountedBad > 0) {
        task.getCounter(policy.counter()).increment(uncountedBad);
      }
      uncountedRecords = 0;
      uncountedBad = 0;
      task.progress();
    }

    @Override
    public void close() throws IOException {
      updateCounters();
      try (keeper) {
        if (reader != null) {
          reader.close();
          reader = null;
        }
      }
    }
  }
}
