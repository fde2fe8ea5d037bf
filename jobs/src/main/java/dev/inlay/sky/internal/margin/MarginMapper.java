package dev.inlay.sky.internal.margin;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.job.internal.shuffle.BlockKey;
import dev.inlay.job.internal.shuffle.BlockWriter;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.job.internal.shuffle.Ranges;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;

/** Sends a catalog's row to the range of each tile that has it in its margin. */
public final class MarginMapper extends SplitMapper<BlockKey, BytesWritable> {
  static void store(KeyRanges ranges, Configuration jobConf) throws IOException {
    Path file = rangesFile(jobConf);
    try (FSDataOutputStream out = file.getFileSystem(jobConf).create(file)) {
      ranges.write(out);
    }
  }

  private static Path rangesFile(Configuration jobConf) {
    return new Path(JobRunner.scratch(jobConf), "margin-ranges");
  }

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ParquetSettings settings = ParquetSettings.load(conf);
    Path file = rangesFile(conf);
    Directed ranges;
    try (FSDataInputStream in = file.getFileSystem(conf).open(file)) {
      ranges = new Directed(KeyRanges.read(in));
    }
    MarginFinder finder = new MarginFinder(settings.schema(), conf);
    KeyedRows rows = new KeyedRows(settings.schema(), settings.index());
    BlockWriter blocks = new BlockWriter(rows, ranges, ordinal(task), TaskMemory.of(conf), task);
    Tuple row = new Tuple(settings.schema());
    forEachBatch(
        task,
        schema ->
            batch -> {
              for (int at = 0; at < batch.size(); at++) {
                for (int left = finder.find(batch.columns(), at); left > 0; left--) {
                  ranges.next = finder.tile(left - 1);
                  batch.get(at, row);
                  rows.batch().add(row);
                  blocks.takeNewRows();
                }
              }
            });
    blocks.finish();
  }

  /** Ranges that are told where a row goes, since its key lies outside that range. */
  private static final class Directed implements Ranges {
    private final Ranges tiles;
    private int next;

    Directed(Ranges tiles) {
      this.tiles = tiles;
    }

    @Override
    public int count() {
      return tiles.count();
    }

    @Override
    public int reducers() {
      return tiles.reducers();
    }

    @Override
    public int reducerOf(int range) {
      return tiles.reducerOf(range);
    }

    @Override
    public int rangeOf(KeyedRows rows, int row) {
      return next;
    }
  }
}
