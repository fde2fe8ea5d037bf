package dev.inlay.job.internal.partition;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.KeyedRows;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.TaskGuard;
import dev.inlay.job.internal.run.TaskMemory;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.job.internal.sort.RangeSorter;
import dev.inlay.job.internal.sort.SortedSink;
import dev.inlay.output.internal.DatasetCommitter;
import dev.inlay.output.parquet.internal.FileCutter;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.PartitionWriter;
import dev.inlay.output.parquet.internal.RowSpan;
import dev.inlay.output.parquet.internal.TaskFiles;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.Reducer;

/** Sorts its ranges one after another, and writes them as files that keep the limits. */
public final class PartitionReducer extends Reducer<BlockKey, BytesWritable, Tuple, NullWritable> {
  static final String FILE_PER_RANGE = "inlay.sort.file-per-range";

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskGuard.run(task, TaskGuard.AFTER_ALL_SPLITS, () -> reduceAll(task));
  }

  private void reduceAll(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ParquetSettings settings = ParquetSettings.load(conf);
    boolean sorting = !settings.index().isEmpty();
    boolean filePerRange = conf.getBoolean(FILE_PER_RANGE, false);
    long memory = TaskMemory.of(conf);
    try (var writer = new PartitionWriter(settings, new TaskFiles(task), true, memory / 4);
        var sorter = new RangeSorter(memory * 3 / 4, spillFolder(task), task)) {
      FileCutter cutter = new FileCutter(writer, sorting);
      SortedSink files = filePerRange ? uncut(writer) : cutBy(cutter);
      KeyedRows unsorted = new KeyedRows();
      long rows = 0;
      int range = 0;
      while (task.nextKeyValue()) {
        BytesWritable block = task.getCurrentValue();
        int blockRange = task.getCurrentKey().range();
        if (blockRange == BlockKey.ROW_COUNT) {
          rows += Bytes.longLe(block.getBytes(), 0);
          cutter.expect(rows);
        } else if (sorting) {
          if (blockRange != range) {
            sorter.drainTo(files);
            range = blockRange;
            if (filePerRange) {
              writer.endFile();
            }
          }
          sorter.add(block.getBytes(), block.getLength());
        } else {
          unsorted.clear();
          unsorted.addAll(block.getBytes(), 0, block.getLength());
          files.write(unsorted, unsorted.count());
        }
      }
      sorter.drainTo(files);
      DatasetCommitter.record(task, task.getTaskAttemptID().getTaskID().getId(), writer.finish());
      task.getCounter(JobCounter.SPILLED_ROWS).increment(sorter.spilledRows());
      task.getCounter(JobCounter.FILES_NEEDED)
          .increment(FileCutter.ceilingOf(rows, settings.rowLimit()));
    }
  }

  private static Path spillFolder(Context task) {
    String[] folders = task.getConfiguration().getTrimmedStrings(MRConfig.LOCAL_DIR);
    int choice = task.getTaskAttemptID().getTaskID().getId() % folders.length;
    return Path.of(new org.apache.hadoop.fs.Path(folders[choice]).toUri().getPath());
  }

  private static SortedSink uncut(PartitionWriter writer) {
    return new SortedSink() {
      @Override
      public void write(KeyedRows rows, int count) throws IOException {
        if (count > 0) {
          writer.write(rows, 0, count);
        }
      }

      @Override
      public void writeKey(RowSpan key) throws IOException {
        key.replay(writer::write);
      }
    };
  }

  private static SortedSink cutBy(FileCutter cutter) {
    return new SortedSink() {
      @Override
      public void write(KeyedRows rows, int count) throws IOException {
        cutter.write(rows, count);
      }

      @Override
      public void writeKey(RowSpan key) throws IOException {
        cutter.writeKey(key);
      }
    };
  }
}
