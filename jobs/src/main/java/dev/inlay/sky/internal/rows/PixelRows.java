package dev.inlay.sky.internal.rows;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.output.parquet.internal.Steering;
import dev.inlay.sky.internal.geometry.Tiling;
import java.util.List;

/**
 * The rows of a catalog that has been written, from which margins and indexes are made.
 *
 * @param positions the columns of right ascension and declination
 * @param order the columns that each pixel is sorted by
 */
public record PixelRows(ScanPlan plan, Tiling pixels, List<String> positions, List<String> order) {
  /** A catalog's Parquet statistics leave NaN out, as LSDB expects. */
  public static Steering steering(int rowGroupRows) {
    return new Steering(0, List.of(), List.of(), rowGroupRows, /* boundsSkipNan= */ true);
  }
}
