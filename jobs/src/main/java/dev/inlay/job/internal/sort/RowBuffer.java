package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Rows to be read again and again: in memory, or on the task's disk once they outgrow it. */
public final class RowBuffer implements Closeable {
  private final KeyedRows held;
  private final Tuple row;
  private final long memory;
  private final TaskAttemptContext task;
  private @Nullable SpillFile spill;
  private SpillFile.@Nullable Cursor cursor;
  private int position;

  /** Any column may hold nulls, whatever the schema says. */
  public RowBuffer(Schema schema, long memory, TaskAttemptContext task) {
    Schema lenient =
        Schema.of(schema.columns().stream().map(column -> column.withNullable(true)).toList());
    held = new KeyedRows(lenient, List.of());
    row = new Tuple(schema);
    this.memory = memory;
    this.task = task;
  }

  /** Adds a copy of a row. All are added before the first {@link #rewind}. */
  public void add(Tuple added) throws IOException {
    held.add(added);
    if (spill == null && held.byteCount() > memory) {
      String folder = task.getConfiguration().getTrimmedStrings(MRConfig.LOCAL_DIR)[0];
      spill =
          new SpillFile(
              new SpillFile.Disk(java.nio.file.Path.of(new Path(folder).toUri().getPath()), task),
              held);
    }
    if (spill != null && held.byteCount() >= Math.min(memory, Blocks.USUAL_BYTES)) {
      spillHeld(spill);
    }
  }

  private void spillHeld(SpillFile file) throws IOException {
    if (held.count() > 0) {
      file.add(held, 0, held.count());
      held.clear();
    }
  }

  /** Starts reading at the first row. */
  public void rewind() throws IOException {
    position = 0;
    if (spill != null) {
      spillHeld(spill);
      IOUtils.closeStream(cursor);
      cursor = spill.seal().cursor();
    }
  }

  /** The next row, which is good until the next call; or null after the last. */
  public @Nullable Tuple next() throws IOException {
    if (cursor != null) {
      return cursor.advance() ? get(cursor.rows(), cursor.row()) : null;
    }
    return position == held.count() ? null : get(held, position++);
  }

  private Tuple get(KeyedRows rows, int number) {
    rows.batch().get(number, row);
    return row;
  }

  /** Removes every row. */
  public void clear() throws IOException {
    held.clear();
    if (spill != null) {
      IOUtils.closeStream(cursor);
      cursor = null;
      spill.close();
      spill = null;
    }
  }

  @Override
  public void close() throws IOException {
    clear();
  }
}
