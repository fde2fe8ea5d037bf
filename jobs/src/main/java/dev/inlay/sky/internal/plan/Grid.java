package dev.inlay.sky.internal.plan;

import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Regions of the sky, each cut into cells of up to {@code depth} orders finer. */
record Grid(Tiling regions, int depth) {
  private static final String DEPTH = "inlay.sky.grid-depth";

  int cells() {
    return regions.size() << (2 * depth);
  }

  int firstCell(int region) {
    return region << (2 * depth);
  }

  /** How many orders finer a region's cells are. */
  int depthOf(int region) {
    return Math.min(depth, Healpix.FINEST - regions.pixel(region).order());
  }

  boolean isWholeSky() {
    return regions.pixels().equals(Tiling.faces().pixels());
  }

  /** The cell that holds an index, or -1. */
  int cellOf(long index) {
    int region = regions.find(index);
    if (region < 0) {
      return -1;
    }
    Pixel pixel = regions.pixel(region);
    int shift = Healpix.shift(pixel.order() + depthOf(region));
    return firstCell(region) + (int) ((index - pixel.start()) >> shift);
  }

  void store(Configuration jobConf) throws IOException {
    regions.store(file(jobConf), jobConf);
    jobConf.setInt(DEPTH, depth);
  }

  static Grid load(Configuration jobConf) throws IOException {
    return new Grid(Tiling.load(file(jobConf), jobConf), jobConf.getInt(DEPTH, 0));
  }

  private static Path file(Configuration jobConf) {
    return new Path(JobRunner.scratch(jobConf), "regions");
  }
}
