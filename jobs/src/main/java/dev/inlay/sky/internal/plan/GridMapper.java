package dev.inlay.sky.internal.plan;

import dev.inlay.job.internal.run.SplitMapper;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/** Counts a split's rows in the cells of a {@link Grid}. */
public final class GridMapper extends SplitMapper<IntWritable, BytesWritable> {
  @Override
  protected void mapSplit(Context task) throws IOException, InterruptedException {
    Counter counter = new Counter(task.getConfiguration());
    forEachRow(task, counter);
    counter.flush();
    counter.tally.emit(task);
  }

  private static final class Counter implements RowConsumer {
    /** Cells are updated in a loop of their own, so that the processor waits for many at once. */
    private final long[] indexes = new long[1024];

    private final Configuration conf;
    private final Grid grid;
    private final boolean wholeSky;
    private final Tally tally;
    private @Nullable Positions positions;
    private int waiting;

    Counter(Configuration conf) throws IOException {
      this.conf = conf;
      grid = Grid.load(conf);
      wholeSky = grid.isWholeSky();
      tally = new Tally(grid.cells());
    }

    @Override
    public void accept(Tuple row) {
      if (positions == null) {
        positions = Positions.load(row.schema(), conf);
      }
      indexes[waiting++] = positions.index(row);
      if (waiting == indexes.length) {
        flush();
      }
    }

    void flush() {
      int shift = Healpix.shift(grid.depth());
      for (int i = 0; i < waiting; i++) {
        int cell = wholeSky ? (int) (indexes[i] >> shift) : grid.cellOf(indexes[i]);
        if (cell >= 0) {
          tally.add(cell, indexes[i]);
        }
      }
      waiting = 0;
    }
  }
}
