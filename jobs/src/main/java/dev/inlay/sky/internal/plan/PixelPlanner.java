package dev.inlay.sky.internal.plan;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.SkyOptions;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Chooses a catalog's pixels. One count covers the sky at order 8. The bounds of a cell's indexes
 * give the smallest pixel around its rows, so only a cell that has to be split is counted again,
 * and memory does not grow with the finest order.
 */
final class PixelPlanner {
  private static final int FIRST_ORDER = 8;
  private static final int MOST_CELLS = (int) Healpix.pixels(FIRST_ORDER);

  /** Each is a file, and a range that every mapper keeps a buffer for. */
  private static final int MOST_PIXELS = 200_000;

  private final CountJob counter;
  private final SkyOptions sky;
  private final long rowLimit;
  private final SortedMap<Pixel, Long> chosen = new TreeMap<>();
  private final List<Pixel> toSplit = new ArrayList<>();

  PixelPlanner(CountJob counter, SkyOptions sky, long rowLimit) {
    this.counter = counter;
    this.sky = sky;
    this.rowLimit = rowLimit;
  }

  SkyPlan plan(Stage stage) throws IOException {
    SkyMap map = countWholeSky(stage);
    while (!toSplit.isEmpty()) {
      int depth = 1;
      while ((long) toSplit.size() << (2 * (depth + 1)) <= MOST_CELLS) {
        depth++;
      }
      Grid grid = new Grid(new Tiling(toSplit), depth);
      toSplit.clear();
      count(grid, new Stage("Counting dense regions", stage.to(), stage.to()));
    }
    return new SkyPlan(new PixelCounts(chosen), map);
  }

  private SkyMap countWholeSky(Stage stage) throws IOException {
    Grid grid = new Grid(Tiling.faces(), Math.min(FIRST_ORDER, sky.maxOrder()));
    long[] counts = new long[grid.cells()];
    Arrays.setAll(counts, count(grid, stage)::rows);
    return new SkyMap(grid.depth(), counts);
  }

  private Tally count(Grid grid, Stage stage) throws IOException {
    Tally tally = counter.inCells(grid, stage);
    for (int region = 0; region < grid.regions().size(); region++) {
      divide(
          grid.regions().pixel(region),
          tally,
          grid.firstCell(region),
          1 << (2 * grid.depthOf(region)));
    }
    return tally;
  }

  /** Settles a pixel whose rows are those of a run of cells. */
  private void divide(Pixel pixel, Tally tally, int firstCell, int cells) throws DataException {
    long rows = 0;
    long least = Long.MAX_VALUE;
    long greatest = 0;
    for (int cell = firstCell; cell < firstCell + cells; cell++) {
      rows += tally.rows(cell);
      least = Math.min(least, tally.least(cell));
      greatest = Math.max(greatest, tally.greatest(cell));
    }
    if (rows == 0) {
      return;
    }
    Pixel smallest = around(least, greatest);
    if (rows <= rowLimit && smallest.order() >= sky.minOrder()) {
      Pixel coarsest = Pixel.holding(least, Math.max(pixel.order(), sky.minOrder()));
      chosen.put(sky.keepEmptySiblings() ? coarsest : smallest, rows);
    } else if (smallest.order() == sky.maxOrder()) {
      throw tooFull(smallest, rows, least == greatest);
    } else if (cells == 1) {
      toSplit.add(smallest);
    } else {
      for (int quarter = 0; quarter < 4; quarter++) {
        divide(pixel.child(quarter), tally, firstCell + quarter * cells / 4, cells / 4);
      }
    }
    if (chosen.size() + toSplit.size() > MOST_PIXELS) {
      throw new UsageException(
          "The catalog would have more than %d files. Raise WriteOptions.withRowsPerPartition() or lower SkyOptions.withMinOrder()."
              .formatted(MOST_PIXELS));
    }
  }

  private Pixel around(long least, long greatest) {
    int differingBits = Long.SIZE - Long.numberOfLeadingZeros(least ^ greatest);
    return Pixel.holding(least, Math.min(sky.maxOrder(), Healpix.FINEST - (differingBits + 1) / 2));
  }

  private DataException tooFull(Pixel pixel, long rows, boolean onePosition) {
    return new DataException(
        "The pixel %s has %d rows, but WriteOptions.withRowsPerPartition() allows %d and SkyOptions.withMaxOrder() is %d. %s"
            .formatted(
                pixel,
                rows,
                rowLimit,
                sky.maxOrder(),
                onePosition
                    ? "They all have one position, so only more WriteOptions.withRowsPerPartition() helps."
                    : "Raise one of the two."));
  }
}
