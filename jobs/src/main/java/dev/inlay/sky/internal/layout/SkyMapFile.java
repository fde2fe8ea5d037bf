package dev.inlay.sky.internal.layout;

import dev.inlay.internal.text.FitsCards;
import dev.inlay.sky.internal.plan.SkyMap;
import java.nio.ByteBuffer;

/** A sky map as a HEALPix FITS table: every pixel's count, or a list of those that have rows. */
final class SkyMapFile {
  private SkyMapFile() {}

  static byte[] of(SkyMap map) {
    int filled = (int) map.filled().count();
    boolean listed = filled > 0 && filled < map.size() / 2;
    int rows = listed ? filled : map.size();
    int width = listed ? 2 * Long.BYTES : Long.BYTES;
    byte[] primary = FitsCards.emptyPrimary();
    byte[] header = header(map, listed, rows, width);
    ByteBuffer file =
        ByteBuffer.allocate(
                primary.length
                    + header.length
                    + rows * width
                    + Math.floorMod(-rows * width, FitsCards.BLOCK))
            .put(primary)
            .put(header);
    for (int pixel = 0; pixel < map.size(); pixel++) {
      if (!listed) {
        file.putLong(map.rows(pixel));
      } else if (map.rows(pixel) > 0) {
        file.putLong(pixel).putLong(map.rows(pixel));
      }
    }
    return file.array();
  }

  /** cdshealpix expects the cards up to the columns' in this order. */
  private static byte[] header(SkyMap map, boolean listed, int rows, int width) {
    FitsCards cards = FitsCards.binaryTable(width, rows, 0, listed ? 2 : 1);
    if (listed) {
      cards.text("TTYPE1", "PIXEL").text("TTYPE2", "VALUE").text("TFORM1", "K").text("TFORM2", "K");
    } else {
      cards.text("TTYPE1", "VALUE").text("TFORM1", "K");
    }
    cards.text("PIXTYPE", "HEALPIX").text("INDXSCHM", listed ? "EXPLICIT" : "IMPLICIT");
    cards.text("ORDERING", "NESTED").text("COORDSYS", "C").plain("NSIDE", 1 << map.order());
    if (listed) {
      cards.plain("OBS_NPIX", rows).text("OBJECT", "PARTIAL");
    } else {
      cards.plain("FIRSTPIX", 0).plain("LASTPIX", rows - 1).text("OBJECT", "FULLSKY");
    }
    return cards.end();
  }
}
