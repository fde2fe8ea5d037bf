package dev.inlay.output.parquet.internal;

import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;

/** How a writer's buffers are shared out, and what it claims beside them. */
public final class WriterMemory {
  private static final long LARGEST_ROW_GROUP = 64L << 20;
  private static final int LARGEST_PAGE = 4 << 20;
  private static final int SMALLEST_PAGE = 256 << 10;
  private static final int FEWEST_PAGE_ROWS = 256;
  private static final int MOST_PAGE_ROWS = 80 * FEWEST_PAGE_ROWS;

  /** Of all columns together, so that a wide table's pages hold fewer rows. */
  private static final int MOST_PAGE_VALUES = 1 << 20;

  private static final int MOST_DICTIONARY_BYTES = 8 << 20;
  private static final int LEAST_DICTIONARY_BYTES = 256 << 10;

  /** A column's objects, and its types in parquet-java. */
  private static final long COLUMN_BYTES = 1000;

  /** A page is held as values, encoded, in the compressor's buffer and compressed. */
  private static final int PAGE_COPIES = 5;

  /** A column's chunk in the footer: as parquet-java's objects, as Thrift's and as bytes. */
  private static final long CHUNK_BYTES = 1600;

  /** A page's entries in the two page indexes. */
  private static final long INDEX_BYTES = 80;

  /** A row group is held in memory, and ends once its pages take this much. */
  final long rowGroupBytes;

  final int pageRows;

  /** The encoded rows after which the pages of all columns end. */
  final int pageBytes;

  /** All dictionaries together. Their hash tables take several times as much. */
  final int dictionaryBytes;

  private final int columns;
  private final long fullFooter;
  private long rowGroups;
  private long pages;

  /** Shares out about {@code memory} bytes. */
  WriterMemory(long memory, int columns) {
    this.columns = columns;
    rowGroupBytes = Math.min(LARGEST_ROW_GROUP, memory / 2);
    long values = Math.min(MOST_PAGE_VALUES, Math.max(SMALLEST_PAGE / 2, memory / 64));
    pageRows = within(values / columns, FEWEST_PAGE_ROWS, MOST_PAGE_ROWS);
    // Each page costs statistics, so a wide table's are not made smaller.
    pageBytes = within(Math.max(memory / 24, 1024L * columns), SMALLEST_PAGE, LARGEST_PAGE);
    dictionaryBytes = within(memory / 16, LEAST_DICTIONARY_BYTES, MOST_DICTIONARY_BYTES);
    fullFooter = Claims.mostRoom() / 3;
    Claims.claim(Claims.Use.WRITER, ofColumns(columns), () -> Footprint.table(columns));
  }

  /** The room in which a writer of so many columns makes files of several row groups. */
  public static long wantedRoom(int columns) {
    return ofColumns(columns) + 6 * CHUNK_BYTES * columns;
  }

  /** The room without which it cannot write one row group. */
  public static long leastRoom(int columns) {
    return ofColumns(columns) + (CHUNK_BYTES + INDEX_BYTES) * columns;
  }

  /** With a short page of numbers in each. */
  private static long ofColumns(int columns) {
    long values = Math.min((long) FEWEST_PAGE_ROWS * columns, LARGEST_PAGE / 2);
    return columns * COLUMN_BYTES + values * Long.BYTES;
  }

  private static int within(long value, int least, int most) {
    return (int) Math.max(least, Math.min(most, value));
  }

  /** For a row that overfills its page. */
  void claimRow(long bytes) {
    Footprint.claimRow(Claims.Use.PAGE, bytes, PAGE_COPIES);
  }

  void startFile() {
    rowGroups = 0;
    pages = 0;
  }

  /** Claims the footer's part for a row group with so many pages in each column. */
  void claimRowGroup(int pagesInGroup) {
    rowGroups++;
    pages += pagesInGroup;
    Claims.claim(
        Claims.Use.FOOTER,
        footer(),
        () ->
            Footprint.table(columns)
                + (rowGroups == 1 ? "" : " in a file of " + rowGroups + " row groups"));
  }

  /** Whether the file should end before another row group. */
  boolean isFooterFull() {
    return rowGroups > 0 && footer() + footer() / rowGroups > fullFooter;
  }

  private long footer() {
    return columns * (rowGroups * CHUNK_BYTES + pages * INDEX_BYTES);
  }
}
