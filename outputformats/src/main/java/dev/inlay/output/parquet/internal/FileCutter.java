package dev.inlay.output.parquet.internal;

import static dev.inlay.output.parquet.internal.ParquetSettings.UNLIMITED;

import dev.inlay.internal.batch.KeyedRows;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Decides where each file ends, from the rows themselves and never from a sample. A file stays
 * within the row and byte limits unless it holds a single key.
 *
 * <p>A row's compressed size is unknown until it is written, so rows are admitted only while their
 * worst case fits. Near the limit that makes for shorter pages, each of which replaces a worst case
 * with a real size.
 */
public final class FileCutter {
  /** A file that is this full is not worth squeezing more into. */
  private static final double FULL = 0.75;

  private final PartitionWriter writer;
  private final boolean keysStayTogether;
  private final FolderKeys folders;
  private final long rowLimit;
  private final long byteLimit;

  /** The rows that are written before the limits are looked at again. */
  private final int step;

  private long rowsToCome = UNLIMITED;

  /** Those that are left of the current folder, if its end is in sight. */
  private long rowsInFolder = UNLIMITED;

  private long evenShare;

  /** Whether the rows being written were measured as a row group of their own. */
  private boolean tried;

  /** With {@code keysStayTogether}, rows come sorted and a file ends only where the key changes. */
  public FileCutter(PartitionWriter writer, boolean keysStayTogether) {
    this.writer = writer;
    this.keysStayTogether = keysStayTogether;
    folders = new FolderKeys(writer.settings);
    rowLimit = writer.settings.rowLimit();
    byteLimit = writer.settings.effectiveByteLimit();
    step = writer.parquet.pageRows();
  }

  /** Says how many rows will come in all, so that the files get equal shares and no runt. */
  public void expect(long rows) {
    rowsToCome = rows;
  }

  /** Says that so many of the expected rows will not come after all. */
  public void expectFewer(long rows) {
    rowsToCome -= rowsToCome == UNLIMITED ? 0 : rows;
  }

  /** Writes the first {@code count} rows. None of their keys may come again. */
  public void write(KeyedRows rows, int count) throws IOException {
    write(rows, 0, count);
  }

  /** As the other, but from the place {@code start} on. */
  public void write(KeyedRows rows, int start, int count) throws IOException {
    for (int from = start, to; from < count; from = to) {
      enterFolder(rows, from);
      to = folders.endOfCurrent(rows, from, count);
      rowsInFolder = to < count ? to - from : UNLIMITED;
      cut(rows, from, to);
    }
  }

  /** Tells which rows belong together. */
  FolderKeys folders() {
    return folders;
  }

  private void enterFolder(KeyedRows rows, int place) throws IOException {
    if (folders.moveTo(rows, place)) {
      writer.endFile();
    }
  }

  private void cut(KeyedRows rows, int start, int count) throws IOException {
    int from = start;
    while (from < count) {
      int to = withinRowLimit(rows, from, count);
      if (to > from && byteLimit != UNLIMITED) {
        to = withinByteLimit(rows, from, to);
      }
      if (to > from && keysStayTogether) {
        to = clearOfNan(rows, from, to, count);
      }
      if (to == from) {
        writer.endFile();
      } else {
        writer.write(rows, from, to);
        wrote(to - from);
        from = to;
      }
    }
  }

  /** Writes all the rows of one key. */
  public void writeKey(RowSpan key) throws IOException {
    if (!keysStayTogether) {
      key.replay(this::write);
      return;
    }
    rowsInFolder = UNLIMITED;
    if (!writer.settings.partitionBy().isEmpty()) {
      key.replay((rows, from, to) -> enterFolder(rows, from));
    }
    if (writer.rowsInFile() > 0
        && (key.rows() > rowLimit - writer.rowsInFile() || !(fits(key) || fitsWhenTried(key)))) {
      writer.endFile();
    }
    shareRows();
    key.replay(
        (rows, from, to) -> {
          if (writer.hidingNanFrom(rows, from, to) >= 0) {
            writer.endFile();
          }
          writer.write(rows, from, to);
        });
    wrote(key.rows());
  }

  private void shareRows() {
    if (writer.rowsInFile() == 0) {
      long left = writer.settings.partitionBy().isEmpty() ? rowsToCome : rowsInFolder;
      evenShare =
          left != UNLIMITED && left > 0 ? ceilingOf(left, ceilingOf(left, rowLimit)) : rowLimit;
    }
  }

  private void wrote(long rows) throws IOException {
    if (tried) {
      writer.parquet.endRowGroup();
      tried = false;
    }
    if (rowsToCome != UNLIMITED) {
      rowsToCome -= rows;
    }
    rowsInFolder -= rowsInFolder == UNLIMITED ? 0 : rows;
    if (writer.rowsInFile() >= evenShare || writer.parquet.isFooterFull()) {
      writer.endFile();
    }
  }

  /** Where the next batch ends; at {@code from} if the open file cannot take the next key. */
  private int withinRowLimit(KeyedRows rows, int from, int count) {
    shareRows();
    long inFile = writer.rowsInFile();
    long wanted = Math.min(step, evenShare - inFile);
    int last = (int) Math.min(count, from + wanted) - 1;
    int to = keyEnd(rows, last, count);
    if (to - from <= rowLimit - inFile) {
      return to;
    }
    int before = keyStart(rows, from, last);
    return before == from && inFile == 0 ? to : before;
  }

  /** Shortens a batch until it fits; to nothing if the open file has to end. */
  private int withinByteLimit(KeyedRows rows, int from, int batchEnd) throws IOException {
    writer.open();
    int to = batchEnd;
    while (!fits(RowSpan.of(rows, from, to))) {
      if (isFull()) {
        return from;
      }
      int middle = keyStart(rows, from, (from + to) >>> 1);
      int shorter = middle > from ? middle : keyEnd(rows, from, to);
      if (shorter == to) {
        return writer.rowsInFile() == 0 || fitsWhenTried(RowSpan.of(rows, from, to)) ? to : from;
      }
      to = shorter;
    }
    return to;
  }

  /**
   * Moves a batch's end off any NaN that hides numbers, since the file may end after any batch: to
   * before the NaN, or else past it if that fits. At {@code from} the open file has to end.
   */
  private int clearOfNan(KeyedRows rows, int from, int to, int count) throws IOException {
    int shorter = to;
    for (int nan; shorter > from && (nan = writer.hidingNanFrom(rows, from, shorter)) >= 0; ) {
      shorter = nan;
    }
    if (shorter > from) {
      return shorter;
    }
    long room = rowLimit - writer.rowsInFile();
    for (int longer = to; longer < count && longer - from < room; ) {
      longer = keyEnd(rows, longer, count);
      if (writer.hidingNanFrom(rows, from, longer) < 0) {
        return longer - from <= room && fits(RowSpan.of(rows, from, longer)) ? longer : from;
      }
    }
    return from;
  }

  /** Whether the rows are sure to fit, after compressing what is waiting if that is needed. */
  private boolean fits(RowSpan span) throws IOException {
    ParquetRowWriter parquet = writer.parquet;
    long bytes = span.bytes();
    while (parquet.sizeBound(span.rows(), bytes) > byteLimit) {
      if (!parquet.endPage()) {
        if (parquet.shrinkableBytes() <= byteLimit / 8) {
          return false;
        }
        parquet.endRowGroup();
      }
    }
    return true;
  }

  private boolean isFull() {
    return writer.rowsInFile() > 0 && writer.parquet.sizeBound(0, 0) > FULL * (double) byteLimit;
  }

  /**
   * A key cannot be halved, and its worst case may be far above its real size. So it is written to
   * nowhere first. From the start of a row group, the same rows come to the same size again.
   */
  private boolean fitsWhenTried(RowSpan key) throws IOException {
    if (isFull()) {
      return false;
    }
    writer.parquet.endRowGroup();
    try (ParquetRowWriter trial = writer.newRowWriter()) {
      trial.startFile(OutputStream.nullOutputStream());
      long empty = trial.sizeBound(0, 0);
      key.replay(trial::write);
      trial.endRowGroup();
      tried = writer.parquet.sizeBound(0, 0) + trial.sizeBound(0, 0) - empty <= byteLimit;
      return tried;
    }
  }

  /** The first row, from {@code first} on, that has the key of the row {@code at}. */
  private int keyStart(KeyedRows rows, int first, int at) {
    int low = keysStayTogether ? first : at;
    for (int high = at; low < high; ) {
      int middle = (low + high) >>> 1;
      if (rows.compareKeys(middle, at) == 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The first row after {@code at} that has another key, or {@code count}. */
  private int keyEnd(KeyedRows rows, int at, int count) {
    int low = at + 1;
    boolean tied = keysStayTogether && low < count && rows.compareKeys(low, at) == 0;
    for (int high = tied ? count : low; low < high; ) {
      int middle = (low + high) >>> 1;
      if (rows.compareKeys(middle, at) == 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The quotient rounded up, for a positive divisor. */
  public static long ceilingOf(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
