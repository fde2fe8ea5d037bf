package dev.inlay.sky.internal.plan;

import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.rows.Positions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;

/** Counts a split's rows in the cells of a {@link Grid}. */
public final class GridMapper extends SplitMapper<IntWritable, BytesWritable> {
  /** Cells are updated in a loop of their own, so that the processor waits for many at once. */
  private static final int BATCH = 1024;

  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    Grid grid = Grid.load(conf);
    boolean wholeSky = grid.isWholeSky();
    Tally tally = new Tally(grid.cells());
    long[] indexes = new long[BATCH];
    if (task.nextKeyValue()) {
      Positions positions = Positions.load(task.getCurrentKey().schema(), conf);
      indexes[0] = positions.index(task.getCurrentKey());
      for (int count = fill(indexes, 1, positions, task);
          ;
          count = fill(indexes, 0, positions, task)) {
        add(indexes, count, grid, wholeSky, tally);
        if (count < BATCH) {
          break;
        }
      }
    }
    tally.emit(task);
  }

  private int fill(long[] indexes, int from, Positions positions, Context task)
      throws IOException, InterruptedException {
    int count = from;
    while (count < BATCH && task.nextKeyValue()) {
      indexes[count++] = positions.index(task.getCurrentKey());
    }
    return count;
  }

  private static void add(long[] indexes, int count, Grid grid, boolean wholeSky, Tally tally) {
    int shift = Healpix.shift(grid.depth());
    for (int i = 0; i < count; i++) {
      int cell = wholeSky ? (int) (indexes[i] >> shift) : grid.cellOf(indexes[i]);
      if (cell >= 0) {
        tally.add(cell, indexes[i]);
      }
    }
  }
}
