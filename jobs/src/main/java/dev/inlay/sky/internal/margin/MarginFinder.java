package dev.inlay.sky.internal.margin;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.sky.internal.geometry.Disc;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.function.IntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the tiles in whose margin a row of a catalog lies. */
final class MarginFinder {
  private static final String ARCSECONDS = "inlay.sky.margin";

  private final Tiling sky;
  private final Disc disc;
  private final Positions positions;
  private final int indexPosition;
  private final int[] found;
  private final IntConsumer collector = this::collect;
  private int count;
  private int home;

  /** Takes a tiling of the whole sky. */
  static void store(Tiling sky, double arcseconds, Configuration jobConf) throws IOException {
    sky.store(tilesFile(jobConf), jobConf);
    jobConf.setDouble(ARCSECONDS, arcseconds);
  }

  MarginFinder(Schema schema, Configuration jobConf) throws IOException {
    sky = Tiling.load(tilesFile(jobConf), jobConf);
    disc = new Disc(jobConf.getDouble(ARCSECONDS, 0));
    positions = Positions.load(schema, jobConf);
    indexPosition = schema.position(Healpix.INDEX_COLUMN);
    found = new int[sky.size()];
  }

  private static Path tilesFile(Configuration jobConf) {
    return new Path(JobRunner.scratch(jobConf), "margin-tiles");
  }

  /** How many tiles, other than its own, have the row in their margin. */
  int find(ColumnVector[] columns, int row) {
    long index = columns[indexPosition].values()[row];
    // Rows come sorted, so most are in the tile of the one before.
    if (!sky.pixel(home).contains(index)) {
      home = sky.find(index);
    }
    count = 0;
    if (Healpix.clearance(index, sky.pixel(home).order()) <= disc.radius()) {
      sky.forEachTouching(
          disc.moveTo(positions.ra(columns, row), positions.dec(columns, row)), collector);
    }
    return count;
  }

  /** One of the tiles that were last found. */
  int tile(int number) {
    return found[number];
  }

  private void collect(int tile) {
    if (tile != home) {
      found[count++] = tile;
    }
  }
}
