package dev.inlay.sky.internal.layout;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.sky.internal.plan.SkyMap;
import java.nio.ByteBuffer;

/** A sky map as a HEALPix FITS table: every pixel's count, or a list of those that have rows. */
final class SkyMapFile {
  private static final int BLOCK = 2880;
  private static final int CARD = 80;

  private final StringBuilder header = new StringBuilder();

  private SkyMapFile() {}

  static byte[] of(SkyMap map) {
    int filled = (int) map.filled().count();
    boolean listed = filled > 0 && filled < map.size() / 2;
    int rows = listed ? filled : map.size();
    int width = listed ? 2 * Long.BYTES : Long.BYTES;
    byte[] header = new SkyMapFile().headers(map, listed, rows, width).getBytes(US_ASCII);
    ByteBuffer file = ByteBuffer.allocate(header.length + padded(rows * width)).put(header);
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
  private String headers(SkyMap map, boolean listed, int rows, int width) {
    value("SIMPLE", "T").value("BITPIX", 8).value("NAXIS", 0).value("EXTEND", "T").end();
    text("XTENSION", "BINTABLE").value("BITPIX", 8).value("NAXIS", 2);
    value("NAXIS1", width).value("NAXIS2", rows).value("PCOUNT", 0).value("GCOUNT", 1);
    if (listed) {
      value("TFIELDS", 2).text("TTYPE1", "PIXEL").text("TTYPE2", "VALUE");
      text("TFORM1", "K").text("TFORM2", "K");
    } else {
      value("TFIELDS", 1).text("TTYPE1", "VALUE").text("TFORM1", "K");
    }
    text("PIXTYPE", "HEALPIX").text("INDXSCHM", listed ? "EXPLICIT" : "IMPLICIT");
    text("ORDERING", "NESTED").text("COORDSYS", "C").value("NSIDE", 1 << map.order());
    if (listed) {
      value("OBS_NPIX", rows).text("OBJECT", "PARTIAL");
    } else {
      value("FIRSTPIX", 0).value("LASTPIX", rows - 1).text("OBJECT", "FULLSKY");
    }
    end();
    return header.toString();
  }

  private SkyMapFile value(String keyword, Object value) {
    return card("%-8s= %20s".formatted(keyword, value));
  }

  private SkyMapFile text(String keyword, String value) {
    return card("%-8s= '%-8s'".formatted(keyword, value));
  }

  private SkyMapFile card(String text) {
    header.append(text).append(" ".repeat(CARD - text.length()));
    return this;
  }

  private void end() {
    card("END");
    header.append(" ".repeat(padded(header.length()) - header.length()));
  }

  private static int padded(int bytes) {
    return (bytes + BLOCK - 1) / BLOCK * BLOCK;
  }
}
