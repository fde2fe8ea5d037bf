package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.fits.internal.Element.WrongValueException;
import dev.inlay.input.internal.reader.BulkRows;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FileContent;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table that start in a part of its file. */
final class TableReader implements RowReader, BulkRows, Doubts.Source {
  /** A wanted field, with its offset in a buffered row and its position in the tuple. */
  private record Cell(Field field, int offset, int position) {}

  private final FileContent in;
  private final TableGeometry table;
  private final long firstRow;
  private final long endRow;
  private final RowBuffer buffer;
  private final PlainNumbers plainNumbers = new PlainNumbers();
  private final Cell[] inRow;
  private final Cell[] inHeap;
  private final Tuple scratch;
  private final int maxRecordSize;
  private final long fixedCost;
  private final ByteSink heapBytes = new ByteSink();
  private final @Nullable Heap heap;
  private @Nullable DataSum unverified;
  private long nextRow;
  private final Doubts doubts = new Doubts();

  /**
   * For a file that planning could not cheaply look through, the choice that further tables may
   * fit.
   */
  private @Nullable String unsearched;

  TableReader(
      FilePart part, TableGeometry table, Schema columns, ReadOptions options, Charset charset)
      throws IOException {
    this.table = table;
    // A compressed file has rows at offsets beyond its length.
    firstRow = table.firstRowFrom(part.start());
    endRow = part.end() >= part.file().length() ? table.rows() : table.firstRowFrom(part.end());
    nextRow = firstRow;
    List<Field> wanted = new ArrayList<>();
    for (Column column : columns.columns()) {
      wanted.add(table.fields().get(table.schema().position(column.name())).forReader(charset));
    }
    maxRecordSize = options.get(SharedOptions.MAX_RECORD_SIZE);
    fixedCost = fixedCost(wanted);
    in = part.file().content(options.configuration());
    unsearched =
        in.seekable() || part.file().section() != null || options.get(TableFinder.ALL_HDUS)
            ? null
            : FitsFormat.choice(options);
    buffer = new RowBuffer(in, table, wanted, firstRow, endRow);
    List<Cell> rowCells = new ArrayList<>();
    List<Cell> heapCells = new ArrayList<>();
    for (int position = 0; position < wanted.size(); position++) {
      Field field = wanted.get(position);
      int offset = buffer.offsetOf(field);
      if (!plainNumbers.add(field, offset, position)) {
        (field.inHeap() ? heapCells : rowCells).add(new Cell(field, offset, position));
      }
    }
    scratch = new Tuple(columns);
    inRow = rowCells.toArray(new Cell[0]);
    inHeap = heapCells.toArray(new Cell[0]);
    if (readsAllData() && !options.isSampling() && !options.get(FitsFormat.IGNORE_DATASUM)) {
      unverified = DataSum.of(table.hdu());
    }
    if (unverified != null) {
      buffer.addTo(unverified);
    }
    try {
      heap =
          inHeap.length == 0
              ? null
              : new Heap(part.file().content(options.configuration()), table, inHeap.length);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** A heap that is not wanted is left alone, unless it has to be passed through anyway. */
  private boolean readsAllData() {
    boolean skipsHeap =
        inHeap.length == 0 && in.seekable() && table.heapStart() < table.hdu().dataEnd();
    return firstRow == 0 && endRow == table.rows() && buffer.hasWholeRows() && !skipsHeap;
  }

  private long fixedCost(List<Field> wanted) throws DataException {
    long cost = 0;
    for (Field field : wanted) {
      cost += Math.max(field.width(), field.shape().cost(field.element(), field.count()));
      if (cost > maxRecordSize) {
        throw new DataException(about(field, tooLarge(cost)));
      }
    }
    return cost;
  }

  private String tooLarge(long cost) {
    return "the row grows to %s bytes, past the limit of %s.".formatted(cost, maxRecordSize)
        + " Raise InputBuilder.maxRecordSize(), or leave the column out with InputBuilder.columns().";
  }

  private String about(Field field, String fault) {
    return "column \"" + table.schema().column(field.number() - 1).name() + "\": " + fault;
  }

  @Override
  public void drainDoubts(Doubts into, String file) {
    doubts.moveTo(into, file);
  }

  private BadRecordException bad(Field field, @Nullable String fault) {
    return new BadRecordException(field.number(), about(field, String.valueOf(fault)));
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (nextRow >= endRow) {
      DataSum sum = unverified;
      unverified = null;
      if (sum != null) {
        sum.verify(in);
      }
      if (unsearched != null
          && new HduScanner(in, UTF_8).after(table.hdu()).hasAnother(unsearched)) {
        doubts.note(Doubt.MORE_TABLES, 1, () -> "");
      }
      unsearched = null;
      long length = in.finish();
      if (table.hdu().dataSize() > 0 && length < table.hdu().dataEnd()) {
        throw FileContent.truncated(
            "the table ends at byte " + table.hdu().dataEnd() + " of " + length);
      }
      return false;
    }
    int start = buffer.advanceTo(nextRow++);
    byte[] bytes = buffer.bytes();
    plainNumbers.decode(bytes, start, row);
    for (Cell cell : inRow) {
      decode(cell, bytes, start + cell.offset(), (int) cell.field().count(), row);
    }
    if (heap != null) {
      decodeArrays(heap, bytes, start, row);
    }
    return true;
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws IOException {
    if (heap != null || nextRow >= endRow) {
      return 0;
    }
    int ahead = Math.min(most, buffer.rowsAhead(nextRow));
    int rows = ahead;
    for (Cell cell : inRow) {
      rows = peek(cell, columns[cell.position()], at, rows);
    }
    ColumnVector.forget(columns, at + rows, at + ahead);
    plainNumbers.decode(buffer, columns, at, rows);
    return rows;
  }

  /** Returns how many of the rows come before a wrong value. */
  private int peek(Cell cell, ColumnVector column, int at, int rows) throws DataException {
    int row = 0;
    try {
      for (int start = buffer.next() + cell.offset(); row < rows; row++, start += buffer.stride()) {
        decode(cell, buffer.bytes(), start, (int) cell.field().count(), scratch);
        column.set(at + row, scratch, cell.position());
      }
    } catch (BadRecordException metAgainByNext) {
      return row;
    }
    return rows;
  }

  @Override
  public void skip(int rows) {
    buffer.skip(rows);
    nextRow += rows;
  }

  private void decode(Cell cell, byte[] bytes, int at, int count, Tuple row)
      throws BadRecordException {
    Field field = cell.field();
    try {
      field.shape().decode(field.element(), bytes, at, count, row, cell.position());
    } catch (WrongValueException e) {
      throw bad(field, e.getMessage());
    }
  }

  private void decodeArrays(Heap source, byte[] bytes, int start, Tuple row) throws IOException {
    // When this grows, text that was borrowed from it keeps the old array.
    heapBytes.clear();
    long cost = fixedCost;
    for (int i = 0; i < inHeap.length; i++) {
      Field field = inHeap[i].field();
      int at = start + inHeap[i].offset();
      int half = (int) field.width() / 2;
      long count = descriptorPart(bytes, at, half);
      long offset = count == 0 ? 0 : descriptorPart(bytes, at + half, half);
      boolean possible = count >= 0 && count < Hdu.MOST_BYTES && offset >= 0;
      if (!possible || field.element().bytes(count) > source.size() - offset) {
        throw bad(
            field,
            "%s values at offset %s lie outside the table's heap of %s bytes."
                .formatted(count, offset, source.size()));
      }
      cost += field.shape().cost(field.element(), count);
      if (cost > maxRecordSize) {
        throw bad(field, tooLarge(cost));
      }
      int from = heapBytes.size();
      source.read(i, offset, (int) field.element().bytes(count), heapBytes);
      decode(inHeap[i], heapBytes.array(), from, (int) count, row);
    }
  }

  /** CFITSIO takes 32-bit descriptors as unsigned, for heaps of up to 4 GiB. */
  private static long descriptorPart(byte[] bytes, int at, int width) {
    return width == Integer.BYTES
        ? Integer.toUnsignedLong(Bytes.intBe(bytes, at))
        : Bytes.longBe(bytes, at);
  }

  @Override
  public float progress() {
    return endRow <= firstRow ? 1 : (float) (nextRow - firstRow) / (endRow - firstRow);
  }

  @Override
  public String location() {
    return nextRow > firstRow ? "row " + nextRow : "";
  }

  @Override
  public long recordOffset() {
    return table.rowStart(nextRow - 1);
  }

  @Override
  public void close() throws IOException {
    try (in) {
      if (heap != null) {
        heap.close();
      }
    }
  }
}
