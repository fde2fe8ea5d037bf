package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.FileContent;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds the data of an HDU to its DATASUM. */
final class DataSum {
  private static final int STEP_BYTES = 64 << 10;

  private final Hdu hdu;
  private final long stated;
  private final Checksum sum = new Checksum();

  private DataSum(Hdu hdu, long stated) {
    this.hdu = hdu;
    this.stated = stated;
  }

  /**
   * Null if there is no sum to trust. Tools that cut or edit a table often leave its old cards in
   * place, which shows in a CHECKSUM that the header itself no longer meets.
   */
  static @Nullable DataSum of(Hdu hdu) {
    Header header = hdu.header();
    long stated = header.integer("DATASUM").orElse(-1);
    boolean stale = !header.text("CHECKSUM").isEmpty() && !header.sum().cancels(stated);
    return stated < 0 || stale ? null : new DataSum(hdu, stated);
  }

  /** Takes the next bytes of the data. */
  void add(byte[] bytes, int count) {
    sum.add(bytes, 0, count);
  }

  /** Reads what follows those bytes, and compares. Padding that is missing counts as the usual. */
  void verify(FileContent in) throws IOException {
    byte[] step = new byte[STEP_BYTES];
    while (sum.length() < hdu.dataSize()) {
      int count = (int) Math.min(STEP_BYTES, hdu.dataSize() - sum.length());
      in.readFully(hdu.dataStart() + sum.length(), step, 0, count);
      add(step, count);
    }
    int padding = Math.floorMod(-hdu.dataSize(), HduScanner.BLOCK_BYTES);
    Arrays.fill(step, 0, padding, (byte) (hdu.isAsciiTable() ? ' ' : 0));
    in.readUpTo(hdu.dataEnd(), step, 0, padding);
    add(step, padding);
    if (!sum.is(stated)) {
      throw new DataException(
          "The table in %s does not match its DATASUM: it is damaged, or was edited. To read it anyway, give TupleFitsInputFormat.Builder.ignoreDatasum()."
              .formatted(hdu.label()));
    }
  }
}
