package dev.inlay.job.internal.partition;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.job.internal.shuffle.BlockWriter;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.job.internal.shuffle.Ranges;
import dev.inlay.output.parquet.internal.FolderKeys;
import dev.inlay.output.parquet.internal.ParquetSettings;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;

/** Sends each row to the reducer of its key's range or, with no index, of its split. */
public final class PartitionMapper extends SplitMapper<BlockKey, BytesWritable> {
  /** The splits of the whole input, of which a job may read only a batch. */
  static final String ALL_SPLITS = "inlay.job.splits";

  static void storeRanges(KeyRanges ranges, Configuration conf) throws IOException {
    Path file = rangesFile(conf);
    try (var out =
        new DataOutputStream(
            new BufferedOutputStream(
                new NamedOutput(PathText.of(file), () -> file.getFileSystem(conf).create(file))))) {
      ranges.write(out);
    }
  }

  private static Path rangesFile(Configuration conf) {
    return new Path(JobRunner.scratch(conf), "ranges");
  }

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ParquetSettings settings = ParquetSettings.load(conf);
    KeyedRows rows = new KeyedRows(settings.schema(), settings.index());
    BlockWriter blocks =
        new BlockWriter(
            rows,
            settings.index().isEmpty() ? inInputOrder(task) : storedRanges(conf),
            ordinal(task),
            TaskMemory.of(conf),
            task);
    FolderKeys folders = new FolderKeys(settings);
    fill(
        task,
        rows.batch(),
        () -> {
          folders.admit(rows.batch(), rows.count());
          blocks.takeNewRows();
        });
    blocks.finish();
    if (!folders.seen().isEmpty()) {
      task.getCounter(JobCounter.BLANK_PARTITION_VALUES).increment(folders.blanks());
      FolderCount.add(folders.seen(), ordinal(task), conf);
    }
  }

  private Ranges inInputOrder(Context task) {
    int reducers = Math.max(1, task.getNumReduceTasks());
    int splits = task.getConfiguration().getInt(ALL_SPLITS, 1);
    return Ranges.only((int) ((long) ordinal(task) * reducers / splits), reducers);
  }

  private static Ranges storedRanges(Configuration conf) throws IOException {
    Path file = rangesFile(conf);
    try (FSDataInputStream in = file.getFileSystem(conf).open(file)) {
      return KeyRanges.read(in);
    }
  }
}
