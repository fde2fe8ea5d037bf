package dev.inlay.output.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;

/** Turns a batch's values into cells, in place and a column at a time. */
final class ColumnSpeller {
  private final CellWriter cells;
  private final Tuple scratch;
  private final Numerals numerals = new Numerals();

  ColumnSpeller(Schema schema, CellWriter cells) {
    this.cells = cells;
    scratch = new Tuple(schema);
  }

  /** Makes every value the slice of its cell, and returns a size that all together stay within. */
  long spell(Batch rows) throws DataException {
    ColumnVector[] columns = rows.columns();
    for (int i = 0; i < columns.length; i++) {
      Kind kind = columns[i].column().type().kind();
      if (kind.isText()) {
        texts(columns[i], i, rows.size());
      } else if (cells.isBare(i) && kind == Kind.DOUBLE) {
        reals(columns[i], rows.size());
      } else if (cells.isBare(i) && kind == Kind.DATE) {
        dates(columns[i], rows.size());
      } else if (cells.isBare(i) && kind.isInteger() && kind != Kind.ULONG) {
        integers(columns[i], rows.size());
      } else {
        for (int row = 0; row < rows.size(); row++) {
          one(columns[i], i, row);
        }
        continue;
      }
      for (int row = 0; columns[i].hasNulls() && row < rows.size(); row++) {
        if (columns[i].isNull(row)) {
          one(columns[i], i, row);
        }
      }
    }
    return columns[0].bytes().size();
  }

  private void one(ColumnVector column, int position, int row) throws DataException {
    ByteSink out = column.bytes();
    int start = out.size();
    column.get(row, scratch, position);
    cells.writeValue(scratch, position, out);
    column.values()[row] = Slices.of(start, out.size() - start);
  }

  private void texts(ColumnVector column, int position, int rows) throws DataException {
    byte[] bytes = column.bytes().array();
    long[] values = column.values();
    for (int row = 0; row < rows; row++) {
      int from = Slices.offset(values[row]);
      if (!cells.leavesAlone(bytes, from, from + Slices.length(values[row]))
          && !column.isNull(row)) {
        one(column, position, row);
      }
    }
  }

  private static void integers(ColumnVector column, int rows) {
    byte[] to = column.bytes().reserve(rows * Numerals.ROOM);
    long[] values = column.values();
    int at = column.bytes().size();
    for (int row = 0; row < rows; row++) {
      int end = Numerals.integer(values[row], to, at);
      values[row] = Slices.of(at, end - at);
      at = end;
    }
    column.bytes().setSize(at);
  }

  private static void reals(ColumnVector column, int rows) {
    byte[] to = column.bytes().reserve(rows * Numerals.ROOM);
    long[] values = column.values();
    int at = column.bytes().size();
    for (int row = 0; row < rows; row++) {
      int end = Numerals.real(Double.longBitsToDouble(values[row]), to, at);
      values[row] = Slices.of(at, end - at);
      at = end;
    }
    column.bytes().setSize(at);
  }

  private void dates(ColumnVector column, int rows) {
    byte[] to = column.bytes().reserve(rows * Numerals.ROOM);
    long[] values = column.values();
    int at = column.bytes().size();
    for (int row = 0; row < rows; row++) {
      int end = numerals.date(values[row], to, at);
      values[row] = Slices.of(at, end - at);
      at = end;
    }
    column.bytes().setSize(at);
  }
}
