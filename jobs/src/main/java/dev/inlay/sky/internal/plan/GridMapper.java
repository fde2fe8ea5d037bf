package dev.inlay.sky.internal.plan;

import dev.inlay.internal.batch.Batch;
import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.rows.Positions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;

/** Counts a split's rows in the cells of a {@link Grid}. */
public final class GridMapper extends SplitMapper<IntWritable, BytesWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    Grid grid = Grid.load(conf);
    Tally tally = new Tally(grid.cells());
    forEachBatch(task, schema -> new Counter(grid, tally, Positions.load(schema, conf)));
    tally.emit(task);
  }

  private static final class Counter implements BatchConsumer {
    private final Grid grid;
    private final boolean wholeSky;
    private final Tally tally;
    private final Positions positions;
    private long[] indexes = {};

    Counter(Grid grid, Tally tally, Positions positions) {
      this.grid = grid;
      wholeSky = grid.isWholeSky();
      this.tally = tally;
      this.positions = positions;
    }

    @Override
    public void accept(Batch rows) {
      if (indexes.length < rows.size()) {
        indexes = new long[2 * rows.size()];
      }
      positions.index(rows.columns(), 0, rows.size(), indexes);
      // Cells are updated in a loop of their own, so that the processor waits for many at once.
      int shift = Healpix.shift(grid.depth());
      for (int i = 0; i < rows.size(); i++) {
        int cell = wholeSky ? (int) (indexes[i] >> shift) : grid.cellOf(indexes[i]);
        if (cell >= 0) {
          tally.add(cell, indexes[i]);
        }
      }
    }
  }
}
