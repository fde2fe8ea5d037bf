package dev.inlay.input.fits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Lays out FITS files card by card, for what no library would write. */
final class FitsBytes {
  private static final int BLOCK = 2880;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  static FitsBytes withEmptyPrimary() {
    return new FitsBytes().header("SIMPLE=T;BITPIX=8;NAXIS=0");
  }

  /** Cards such as {@code KEY=value}, with semicolons between them. */
  FitsBytes header(String cards) {
    pad((byte) 0);
    for (String card : (cards + ";END").split(";", -1)) {
      String[] parts = card.split("=", 2);
      String line = parts.length == 1 ? card : "%-8s= %s".formatted(parts[0], parts[1]);
      bytes.writeBytes("%-80s".formatted(line).getBytes(ISO_8859_1));
    }
    return pad((byte) ' ');
  }

  FitsBytes table(String kind, long width, long rows, long heap, String cards) {
    return header(
        "XTENSION='%s';BITPIX=8;NAXIS=2;NAXIS1=%s;NAXIS2=%s;PCOUNT=%s;GCOUNT=1;TFIELDS=%s;%s"
            .formatted(kind, width, rows, heap, cards.split("TFORM", -1).length - 1, cards));
  }

  FitsBytes data(byte[] data) {
    bytes.writeBytes(data);
    return this;
  }

  FitsBytes hex(String digits) {
    return data(HexFormat.of().parseHex(digits.replace(" ", "")));
  }

  FitsBytes text(String text) {
    return data(text.getBytes(ISO_8859_1));
  }

  /** The last data is not padded. */
  byte[] toArray() {
    return bytes.toByteArray();
  }

  private FitsBytes pad(byte fill) {
    while (bytes.size() % BLOCK != 0) {
      bytes.write(fill);
    }
    return this;
  }
}
