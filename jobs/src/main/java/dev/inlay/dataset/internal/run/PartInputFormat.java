package dev.inlay.dataset.internal.run;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.rows.ReadContext;
import dev.inlay.dataset.internal.rows.ReadRequest;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads planned partitions.
 *
 * @param <K> what a mapper is given
 */
public abstract class PartInputFormat<K> extends InputFormat<K, NullWritable> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    return SplitFile.load(job.getConfiguration());
  }

  /** Gives each partition, for the mapper to open. */
  public static final class Parts extends PartInputFormat<Part> {
    @Override
    public RecordReader<Part, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new Reader<>(split, task) {
        @Override
        @Nullable Part next() throws IOException {
          return nextPart();
        }
      };
    }
  }

  /** Gives the partitions' rows. */
  public static final class Rows extends PartInputFormat<Tuple> {
    @Override
    public RecordReader<Tuple, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      ReadContext context = new ReadContext(task);
      return new Reader<>(split, task) {
        private RowCursor rows = () -> null;

        @Override
        @Nullable Tuple next() throws IOException {
          Tuple row = rows.next();
          while (row == null) {
            close();
            Part part = nextPart();
            if (part == null) {
              return null;
            }
            rows = part.source().open(ReadRequest.all(part.source().schema()), context);
            row = rows.next();
          }
          return row;
        }

        @Override
        public void close() throws IOException {
          RowCursor open = rows;
          rows = () -> null;
          open.close();
        }
      };
    }
  }

  /** Decodes its split only when it is first read, so that the mapper can report a failure. */
  private abstract static class Reader<K> extends RecordReader<K, NullWritable> {
    private final PartSplit split;
    private final TaskAttemptContext task;
    private @Nullable List<Part> parts;
    private int position = -1;
    private float progress;
    private @Nullable K current;

    Reader(InputSplit split, TaskAttemptContext task) {
      this.split = (PartSplit) split;
      this.task = task;
    }

    abstract @Nullable K next() throws IOException;

    /** Counts the last partition as done. */
    final @Nullable Part nextPart() throws IOException {
      if (parts == null) {
        parts = split.decode(task.getConfiguration());
      } else if (position < parts.size()) {
        task.getCounter(Tracker.Count.PARTITIONS).increment(1);
      }
      position++;
      progress = Math.min(1, (float) position / parts.size());
      return position < parts.size() ? parts.get(position) : null;
    }

    @Override
    public void initialize(InputSplit same, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      current = next();
      return current != null;
    }

    @Override
    public K getCurrentKey() {
      return requireNonNull(current);
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return progress;
    }

    @Override
    public void close() throws IOException {}
  }
}
