package dev.inlay.input.fits.internal;

import dev.inlay.input.spi.FileContent;
import dev.inlay.internal.codec.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches the bytes of a range of rows: many at once, or only the wanted runs of a wide one. */
final class RowBuffer {
  /** Small enough to stay in the processor's cache between the read and the decoding. */
  private static final int BATCH_BYTES = 128 << 10;

  /** Reading this much that is not wanted costs about as much as a seek. */
  private static final int SHORT_GAP = 8 << 10;

  /** Bytes of a row that are read together, and where they go in the buffer. */
  private record Run(long offset, long end, int at) {
    int length() {
      return (int) (end - offset);
    }
  }

  private final FileContent in;
  private final TableGeometry table;
  private final long endRow;
  private final List<Run> runs = new ArrayList<>();
  private final int stride;
  private final int batchRows;
  private byte[] bytes = {};
  private int position;
  private int limit;
  private @Nullable DataSum sum;

  /** The wanted fields together have to fit an array. */
  RowBuffer(FileContent in, TableGeometry table, List<Field> wanted, long firstRow, long endRow) {
    this.in = in;
    this.table = table;
    this.endRow = endRow;
    List<Field> byOffset = new ArrayList<>(wanted);
    byOffset.sort(Comparator.comparingLong(Field::offset));
    int length = 0;
    for (Field field : byOffset) {
      Run run = new Run(field.offset(), field.offset() + field.width(), length);
      if (!runs.isEmpty() && run.offset() <= runs.get(runs.size() - 1).end() + SHORT_GAP) {
        Run last = runs.remove(runs.size() - 1);
        run = new Run(last.offset(), Math.max(last.end(), run.end()), last.at());
      }
      runs.add(run);
      length = run.at() + run.length();
    }
    boolean wholeRows = table.rowWidth() - length <= 2 * SHORT_GAP;
    if (wholeRows) {
      runs.clear();
      runs.add(new Run(0, table.rowWidth(), 0));
    }
    stride = wholeRows ? (int) table.rowWidth() : length;
    long fitting = wholeRows ? BATCH_BYTES / Math.max(1, stride) : 1;
    batchRows = (int) Math.max(1, Math.min(fitting, endRow - firstRow));
  }

  /** Where a wanted field lies, from the position of its row. */
  int offsetOf(Field field) {
    for (Run run : runs) {
      if (field.offset() <= run.end()) {
        return run.at() + (int) (field.offset() - run.offset());
      }
    }
    throw new IllegalArgumentException("Field " + field.number() + " was not wanted.");
  }

  /** Whether every byte of a row is read, wanted or not. */
  boolean hasWholeRows() {
    return stride == table.rowWidth();
  }

  /** Gives the sum every row that is fetched. They have to be whole. */
  void addTo(DataSum rows) {
    sum = rows;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Returns the position in {@link #bytes} of this row, which has to follow the last. */
  int advanceTo(long row) throws IOException {
    position += stride;
    if (position >= limit) {
      fetch(row);
    }
    return position;
  }

  /** How many rows from this one on, which has to follow the last, are in {@link #bytes}. */
  int rowsAhead(long row) throws IOException {
    if (stride == 0) {
      return 0;
    }
    position = advanceTo(row) - stride;
    return (limit - next()) / stride;
  }

  /** The position of the first of them. */
  int next() {
    return position + stride;
  }

  /** The distance from one row to the next. */
  int stride() {
    return stride;
  }

  void skip(int rows) {
    position += rows * stride;
  }

  private void fetch(long row) throws IOException {
    if (bytes.length == 0) {
      bytes = new byte[batchRows * stride + ByteSink.SLACK];
    }
    position = 0;
    limit = (int) Math.min(batchRows, endRow - row) * stride;
    for (Run run : runs) {
      int length = batchRows > 1 ? limit : run.length();
      in.readFully(table.rowStart(row) + run.offset(), bytes, run.at(), length);
    }
    if (sum != null) {
      sum.add(bytes, limit);
    }
  }
}
