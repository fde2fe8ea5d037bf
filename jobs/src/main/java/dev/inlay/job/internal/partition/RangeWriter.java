package dev.inlay.job.internal.partition;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.Keep;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.job.internal.sort.RangeSorter;
import dev.inlay.job.internal.sort.SortedSink;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.internal.FileCutter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.PartitionWriter;
import dev.inlay.output.parquet.internal.RowSpan;
import dev.inlay.output.parquet.internal.TaskFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Takes one reducer's blocks in order, sorts them a range at a time, and writes the files. */
final class RangeWriter implements SortedSink, Closeable {
  /** A long row is fetched, deserialized and sorted, and is at the head of two runs that merge. */
  private static final int ROW_COPIES = 7;

  private final TaskAttemptContext task;
  private final ParquetSettings settings;
  private final boolean filePerRange;
  private final PartitionWriter writer;
  private final FileCutter cutter;
  private final RangeSorter sorter;
  private final KeyedRows unsorted;
  private final Fences fences;
  private final @Nullable OneRowAKey oneRowAKey;
  private int fencesPassed;
  private long rows;
  private int range;

  RangeWriter(TaskAttemptContext task) throws IOException {
    this.task = task;
    Configuration conf = task.getConfiguration();
    settings = ParquetSettings.load(conf);
    filePerRange = conf.getBoolean(PartitionReducer.FILE_PER_RANGE, false);
    long memory = TaskMemory.of(conf);
    writer = new PartitionWriter(settings, new TaskFiles(task), /* inOrder= */ true, memory / 4);
    cutter = new FileCutter(writer, /* keysStayTogether= */ !settings.indexInFolder().isEmpty());
    unsorted = new KeyedRows(settings.schema(), settings.index());
    sorter = new RangeSorter(unsorted.another(), memory * 3 / 4, spillFolder(task), task);
    Arrangement arrangement = Arrangement.load(conf);
    fences = arrangement.fences();
    oneRowAKey =
        arrangement.keep() == Keep.ALL
            ? null
            : new OneRowAKey(arrangement, unsorted.another(), this, this::drop);
  }

  private void drop(long count) {
    rows -= count;
    cutter.expectFewer(count);
  }

  private static Path spillFolder(TaskAttemptContext task) {
    String[] folders = task.getConfiguration().getTrimmedStrings(MRConfig.LOCAL_DIR);
    int choice = task.getTaskAttemptID().getTaskID().getId() % folders.length;
    return Path.of(new org.apache.hadoop.fs.Path(folders[choice]).toUri().getPath());
  }

  void add(BlockKey key, BytesWritable block) throws IOException {
    if (key.range() == BlockKey.ROW_COUNT) {
      rows += Bytes.longLe(block.getBytes(), 0);
      cutter.expect(rows);
      writer.expectInAll(rows * Math.max(1, task.getNumReduceTasks()));
      return;
    }
    Footprint.claimRow(Claims.Use.ROWS, block.getLength(), ROW_COPIES);
    if (settings.index().isEmpty()) {
      unsorted.clear();
      unsorted.addBlock(block.getBytes());
      write(unsorted, unsorted.count());
    } else {
      if (key.range() != range) {
        endRange();
        range = key.range();
      }
      sorter.add(block.getBytes());
    }
  }

  private void endRange() throws IOException {
    sorter.drainTo(oneRowAKey == null ? this : oneRowAKey);
    if (filePerRange) {
      writer.endFile();
    }
  }

  @Override
  public void write(KeyedRows sorted, int count) throws IOException {
    if (!filePerRange) {
      for (int from = 0, to; from < count; from = to) {
        passFences(sorted, from);
        to = nextFence(sorted, from, count);
        cutter.write(sorted, from, to);
      }
    } else if (count > 0) {
      writer.write(sorted, 0, count);
    }
  }

  @Override
  public void writeKey(RowSpan key) throws IOException {
    if (filePerRange) {
      key.replay(writer::write);
    } else {
      if (!fences.isEmpty()) {
        key.replay((some, from, to) -> passFences(some, from));
      }
      cutter.writeKey(key);
    }
  }

  private void passFences(KeyedRows sorted, int place) throws IOException {
    int passed = fences.before(sorted, place);
    if (passed > fencesPassed) {
      fencesPassed = passed;
      writer.endFile();
    }
  }

  /** The first place that lies beyond another fence, or {@code count}. */
  private int nextFence(KeyedRows sorted, int from, int count) {
    int low = fences.isEmpty() ? count : from + 1;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (fences.before(sorted, middle) > fencesPassed) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Ends the last file, and records all of them for the committer. */
  void finish(int reducer) throws IOException {
    endRange();
    DatasetCommitter.record(task, reducer, writer.finish());
    if (oneRowAKey != null) {
      oneRowAKey.addCounts(task);
    }
    task.getCounter(JobCounter.SPILLED_ROWS).increment(sorter.spilledRows());
    task.getCounter(JobCounter.FILES_NEEDED)
        .increment(FileCutter.ceilingOf(rows, settings.rowLimit()));
  }

  @Override
  public void close() throws IOException {
    try (sorter) {
      writer.close();
    }
  }
}
