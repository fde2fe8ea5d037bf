package dev.inlay.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;

/** A FITS table from another library than Inlay. The first star's flux is NaN. */
final class Stars {
  static final int ROWS = 1000;

  /** A size of split that cuts the table in several. */
  static final String SPLIT_BYTES = "10000";

  private Stars() {}

  static List<Object> row(int id) {
    return List.of((long) id, "star " + id, flux(id), List.of(id / 2f, -1f));
  }

  private static double flux(int id) {
    return id == 0 ? Double.NaN : id / 4.0;
  }

  static String write(Path folder) throws Exception {
    Object[] columns = {
      LongStream.range(0, ROWS).toArray(),
      IntStream.range(0, ROWS).mapToObj(id -> "star " + id).toArray(String[]::new),
      IntStream.range(0, ROWS).mapToDouble(Stars::flux).toArray(),
      IntStream.range(0, ROWS).mapToObj(id -> new float[] {id / 2f, -1}).toArray(float[][]::new)
    };
    BinaryTableHDU table = (BinaryTableHDU) Fits.makeHDU(columns);
    String[] names = {"id", "name", "flux", "bands"};
    for (int i = 0; i < names.length; i++) {
      table.setColumnName(i, names[i], null);
    }
    table.addValue("TUNIT3", "Jy", null);
    Path file = folder.resolve("stars.fits");
    try (Fits fits = new Fits()) {
      fits.addHDU(table);
      fits.write(file.toFile());
    }
    return file.toString();
  }
}
