package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.FileContent;
import java.math.BigInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A header and where its data lies. The size leaves out the padding. */
record Hdu(Header header, long start, long dataStart, long dataSize) {
  /** Far beyond any real file, and small enough that sums of offsets cannot overflow. */
  static final long MOST_BYTES = 1L << 60;

  private static final int MOST_AXES = 999;

  static Hdu of(Header header, long start, long dataStart) throws DataException {
    long bits = Math.abs(header.integer("BITPIX").orElse(0));
    if (bits != 8 && bits != 16 && bits != 32 && bits != 64) {
      throw header.wrong("BITPIX", "8, 16, 32, 64, -32 or -64");
    }
    long axes = header.count("NAXIS", MOST_AXES);
    long values = axes == 0 ? 0 : 1;
    for (int axis = isRandomGroups(header) ? 2 : 1; axis <= axes; axis++) {
      values = product(values, header.count("NAXIS" + axis, MOST_BYTES));
    }
    if (header.hdu() > 0 || isRandomGroups(header)) {
      values += header.has("PCOUNT") ? header.count("PCOUNT", MOST_BYTES) : 0;
      values = product(values, header.has("GCOUNT") ? header.count("GCOUNT", MOST_BYTES) : 1);
    }
    long size = product(values, bits / Byte.SIZE);
    if (size >= MOST_BYTES - dataStart) {
      throw FileContent.truncated("HDU " + header.hdu() + " claims more than an exabyte");
    }
    return new Hdu(header, start, dataStart, size);
  }

  /** Stops at {@link #MOST_BYTES}, and so never overflows. */
  static long product(long a, long b) {
    return b != 0 && a > MOST_BYTES / b ? MOST_BYTES : a * b;
  }

  private static boolean isRandomGroups(Header header) {
    return header.isTrue("GROUPS") && header.integer("NAXIS1").orElse(-1) == 0;
  }

  long dataEnd() {
    return dataStart + dataSize;
  }

  long paddedEnd() {
    return dataStart
        + (dataSize + HduScanner.BLOCK_BYTES - 1) / HduScanner.BLOCK_BYTES * HduScanner.BLOCK_BYTES;
  }

  boolean isAsciiTable() {
    return header.text("XTENSION").equals("TABLE");
  }

  /** A compressed image is stored as a binary table, but is none to its users. */
  boolean isTable() {
    String extension = header.text("XTENSION");
    boolean binary = extension.equals("BINTABLE") || extension.equals("A3DTABLE");
    return isAsciiTable() || (binary && !header.isTrue("ZIMAGE"));
  }

  boolean isCompressedTable() {
    return header.isTrue("ZTABLE");
  }

  /** Whether this is the HDU with that position or name. */
  boolean answersTo(String choice) {
    if (choice.chars().allMatch(c -> c >= '0' && c <= '9')) {
      return new BigInteger(choice).equals(BigInteger.valueOf(header.hdu()));
    }
    return choice.equalsIgnoreCase(header.text("EXTNAME"))
        || choice.equalsIgnoreCase(header.text("HDUNAME"))
        || (header.hdu() == 0 && choice.equalsIgnoreCase("PRIMARY"));
  }

  String label() {
    return "HDU " + header.hdu();
  }

  /** The name, kind and size, for people. */
  String summary() {
    String name = header.text("EXTNAME");
    return (name.isEmpty() ? "" : name + ", ") + contents();
  }

  private String contents() {
    if (isCompressedTable()) {
      return "tile-compressed table";
    }
    if (isTable()) {
      return "%s table, %s rows, %s columns"
          .formatted(
              isAsciiTable() ? "ASCII" : "binary", header.text("NAXIS2"), header.text("TFIELDS"));
    }
    if (header.isTrue("ZIMAGE")) {
      return "tile-compressed image";
    }
    if (isRandomGroups(header)) {
      return "random groups";
    }
    if (header.hdu() > 0 && !header.text("XTENSION").equals("IMAGE")) {
      return header.text("XTENSION") + " extension";
    }
    return dataSize == 0
        ? "no data"
        : LongStream.rangeClosed(1, header.integer("NAXIS").orElse(0))
            .mapToObj(axis -> header.text("NAXIS" + axis))
            .collect(Collectors.joining(" x ", "image, ", ""));
  }
}
