package dev.inlay.job.internal.sort;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.KeyedRecord;
import dev.inlay.internal.codec.RecordPacker;
import dev.inlay.internal.codec.RowDecoder;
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
  private final RecordPacker packer;
  private final RowDecoder decoder;
  private final Tuple row;
  private final ByteSink records = new ByteSink();
  private final ByteSource source = new ByteSource();
  private final long memory;
  private final TaskAttemptContext task;
  private @Nullable SpillFile spill;
  private SpillFile.@Nullable Cursor cursor;
  private int position;

  /** Any column may hold nulls, whatever the schema says. */
  public RowBuffer(Schema schema, long memory, TaskAttemptContext task) {
    Schema lenient =
        Schema.of(schema.columns().stream().map(column -> column.withNullable(true)).toList());
    packer = new RecordPacker(lenient, List.of());
    decoder = new RowDecoder(lenient);
    row = new Tuple(schema);
    this.memory = memory;
    this.task = task;
  }

  /** Adds a copy of a row. All are added before the first {@link #rewind}. */
  public void add(Tuple added) throws IOException {
    packer.pack(added, records);
    if (spill == null && records.size() > memory) {
      String folder = task.getConfiguration().getTrimmedStrings(MRConfig.LOCAL_DIR)[0];
      spill =
          new SpillFile(
              new SpillFile.Disk(java.nio.file.Path.of(new Path(folder).toUri().getPath()), task));
    }
    if (spill != null) {
      for (int at = 0; at < records.size(); at = KeyedRecord.end(records.array(), at)) {
        spill.add(records.array(), at);
      }
      records.clear();
    }
  }

  /** Starts reading at the first row. */
  public void rewind() throws IOException {
    position = 0;
    if (spill != null) {
      IOUtils.closeStream(cursor);
      cursor = spill.seal().cursor();
    }
  }

  /** The next row, which is good until the next call; or null after the last. */
  public @Nullable Tuple next() throws IOException {
    if (cursor != null) {
      return cursor.advance() ? decode(cursor.bytes(), cursor.record()) : null;
    }
    if (position == records.size()) {
      return null;
    }
    int record = position;
    position = KeyedRecord.end(records.array(), record);
    return decode(records.array(), record);
  }

  private Tuple decode(byte[] bytes, int record) {
    decoder.decode(source.reset(bytes, KeyedRecord.rowStart(bytes, record)), row);
    return row;
  }

  /** Removes every row. */
  public void clear() throws IOException {
    records.clear();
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
