package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.FileContent;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks from header to header through a file. */
final class HduScanner {
  static final int BLOCK_BYTES = 2880;
  private static final int LONGEST_HEADER = 32 << 20;
  private static final int MOST_HDUS_IN_A_MESSAGE = 10;

  private final FileContent in;
  private final Charset charset;
  private final byte[] block = new byte[BLOCK_BYTES];
  private int index;

  /** The first header, once it has been read. */
  @Nullable Header primary;

  private long offset;
  private long previousEnd;

  /** The file is whole, but has not what is wanted. */
  static final class NoTable extends DataException {
    private static final long serialVersionUID = 1;

    NoTable(String message) {
      super(message);
    }
  }

  HduScanner(FileContent in, Charset charset) {
    this.in = in;
    this.charset = charset;
  }

  /** Goes on at the header with this position and offset. */
  HduScanner at(int position, long start) {
    index = position;
    offset = start;
    previousEnd = 0;
    return this;
  }

  HduScanner after(Hdu hdu) {
    return at(hdu.header().hdu() + 1, hdu.paddedEnd());
  }

  /** The next table of this name, or with an empty one the next of any. */
  @Nullable Hdu nextTable(String choice) throws IOException {
    Hdu hdu = next();
    while (hdu != null && !(hdu.isTable() && (choice.isEmpty() || hdu.answersTo(choice)))) {
      hdu = next();
    }
    return hdu;
  }

  /** Whether a table follows that the choice fits too. Damage there does the first no harm. */
  boolean hasAnother(String choice) throws IOException {
    try {
      return !choice.matches("\\d+") && nextTable(choice) != null;
    } catch (DataException damaged) {
      return false;
    }
  }

  /** The next HDU, or null after the last. The standard lets anything else follow the last. */
  @Nullable Hdu next() throws IOException {
    if (previousEnd > 0 && in.readUpTo(previousEnd - 1, block, 0, 1) == 0) {
      throw FileContent.truncated("it ends inside the data of HDU " + (index - 1));
    }
    int count = in.readUpTo(offset, block, 0, BLOCK_BYTES);
    String opening = index == 0 ? "SIMPLE  =" : "XTENSION=";
    String found = new String(block, 0, Math.min(count, opening.length()), ISO_8859_1);
    if (index > 0 && (count == 0 || !opening.startsWith(found))) {
      return null;
    }
    if (!opening.startsWith(found)) {
      throw new DataException(
          "There is no FITS table, because the file does not start with the keyword SIMPLE."
              + " Name its format with InputBuilder.format(), and a compressed file with its suffix.");
    }
    long start = offset;
    Header header = readHeader(count);
    Hdu hdu = Hdu.of(header, start, offset);
    primary = index == 0 ? header : primary;
    if (hdu.dataSize() > 0 && hdu.dataEnd() > in.length()) {
      throw FileContent.truncated(
          "by its header, %s ends at byte %s, but there are only %s"
              .formatted(hdu.label(), hdu.dataEnd(), in.length()));
    }
    previousEnd = hdu.dataSize() > 0 ? hdu.dataEnd() : 0;
    offset += (hdu.dataSize() + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    index++;
    return hdu;
  }

  /** Reads from the block in hand to the END card, and moves to the block after it. */
  private Header readHeader(int firstCount) throws IOException {
    Header header = new Header(index, charset);
    long limit = offset + LONGEST_HEADER;
    for (int count = firstCount; ; count = in.readUpTo(offset, block, 0, BLOCK_BYTES)) {
      offset += BLOCK_BYTES;
      header.sum().add(block, 0, count);
      for (int at = 0; at < BLOCK_BYTES; at += Header.CARD_BYTES) {
        if (at + Header.CARD_BYTES > count) {
          throw FileContent.truncated("it ends inside the header of HDU " + index);
        }
        if (!header.add(block, at)) {
          return header;
        }
      }
      if (offset > limit) {
        throw header.damaged("there is no END card in its first 32 MiB");
      }
    }
  }

  /** Goes to the table with this position or name, or to the first if the choice is empty. */
  Hdu findTable(String choice) throws IOException {
    List<String> passed = new ArrayList<>();
    for (Hdu hdu = next(); hdu != null; hdu = next()) {
      if (choice.isEmpty() ? hdu.isTable() : hdu.answersTo(choice)) {
        return requireTable(hdu);
      }
      if (index <= MOST_HDUS_IN_A_MESSAGE) {
        passed.add(hdu.label() + " (" + hdu.summary() + ")");
      }
    }
    int more = index - passed.size();
    String held = String.join(", ", passed) + (more > 0 ? " and " + more + " more." : ".");
    String wanted = choice.isEmpty() ? "" : " for TupleFitsInputFormat.Builder.hdu() " + choice;
    throw new NoTable("There is no table" + wanted + ". The file holds " + held);
  }

  private static Hdu requireTable(Hdu hdu) throws DataException {
    if (hdu.isCompressedTable()) {
      throw new DataException(
          hdu.label() + " is a tile-compressed table, which is not supported. Run funpack on it.");
    }
    if (!hdu.isTable()) {
      throw new NoTable(
          "%s (%s) is no table. Choose another with TupleFitsInputFormat.Builder.hdu()."
              .formatted(hdu.label(), hdu.summary()));
    }
    return hdu;
  }
}
