package dev.inlay.input.internal.cells;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.lines.RecordRun;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.value.QuickValues;
import java.util.Arrays;
import java.util.List;

/** The {@link Shortcuts} for a run of records: a loop for each column. */
final class RunShortcuts {
  private final TextColumn[] columns;
  private final TextColumn.Shortcut[] kinds;
  private final boolean allHaveShortcuts;

  /** By record and then by column, whether the shortcut did not serve. */
  private boolean[] missed = {};

  private boolean[] missedInRecord = {};
  private boolean missedAny;

  RunShortcuts(List<TextColumn> columns, List<TextColumn.Shortcut> usable) {
    this.columns = columns.toArray(TextColumn[]::new);
    kinds = usable.toArray(TextColumn.Shortcut[]::new);
    allHaveShortcuts = !usable.contains(TextColumn.Shortcut.NONE);
  }

  /** Sets what it can of so many records, as the rows from {@code at} on. */
  void read(RecordRun run, int count, ColumnVector[] to, int at) throws DataException {
    if (missedInRecord.length < count) {
      missedInRecord = new boolean[count];
      missed = new boolean[count * columns.length];
    } else if (missedAny) {
      Arrays.fill(missedInRecord, false);
      Arrays.fill(missed, false);
    }
    missedAny = false;
    for (int i = 0; i < columns.length; i++) {
      switch (kinds[i]) {
        case LONG -> readIntegers(run, count, i, to[i], at, 0);
        case INT -> readIntegers(run, count, i, to[i], at, Integer.SIZE);
        case DOUBLE -> readDoubles(run, count, i, to[i], at);
        case DATE -> readDates(run, count, i, to[i], at);
        case TEXT -> readTexts(run, count, i, to[i], at);
        case NONE -> {}
      }
    }
  }

  boolean hasLeftAnyOf(int record) {
    return !allHaveShortcuts || missedInRecord[record];
  }

  /** Whether the latest {@link #read} left a value to its parser. */
  boolean hasLeft(int record, int column) {
    return kinds[column] == TextColumn.Shortcut.NONE || missed[record * columns.length + column];
  }

  private void readIntegers(
      RecordRun run, int count, int column, ColumnVector to, int at, int unusedBits)
      throws DataException {
    byte[] bytes = run.bytes();
    long[] values = to.values();
    int field = columns[column].field();
    for (int record = 0; record < count; record++) {
      long cell = run.cell(record, field);
      int start = RecordRun.start(cell);
      long value = QuickValues.integer(bytes, start, start + RecordRun.length(cell));
      values[at + record] = value;
      if (value == QuickValues.OTHER || value << unusedBits >> unusedBits != value) {
        miss(cell, record, column, to, at);
      }
    }
  }

  private void readDoubles(RecordRun run, int count, int column, ColumnVector to, int at)
      throws DataException {
    byte[] bytes = run.bytes();
    long[] values = to.values();
    int field = columns[column].field();
    for (int record = 0; record < count; record++) {
      long cell = run.cell(record, field);
      int start = RecordRun.start(cell);
      double value =
          RecordRun.isEmpty(cell)
              ? Double.NaN
              : QuickValues.real(bytes, start, start + RecordRun.length(cell));
      values[at + record] = Double.doubleToRawLongBits(value);
      if (Double.isNaN(value)) {
        miss(cell, record, column, to, at);
      }
    }
  }

  private void readDates(RecordRun run, int count, int column, ColumnVector to, int at)
      throws DataException {
    byte[] bytes = run.bytes();
    long[] values = to.values();
    int field = columns[column].field();
    for (int record = 0; record < count; record++) {
      long cell = run.cell(record, field);
      int start = RecordRun.start(cell);
      values[at + record] = QuickValues.date(bytes, start, start + RecordRun.length(cell));
      if (values[at + record] == QuickValues.OTHER) {
        miss(cell, record, column, to, at);
      }
    }
  }

  private void readTexts(RecordRun run, int count, int column, ColumnVector to, int at)
      throws DataException {
    long[] values = to.values();
    int field = columns[column].field();
    for (int record = 0; record < count; record++) {
      long cell = run.cell(record, field);
      values[at + record] = Slices.of(RecordRun.start(cell), RecordRun.length(cell));
      if (RecordRun.length(cell) == 0 || !run.isPlainText(cell)) {
        values[at + record] = 0;
        miss(cell, record, column, to, at);
      }
    }
    Slices.move(values, at, at + count, run.bytes(), to.bytes());
  }

  private void miss(long cell, int record, int column, ColumnVector to, int at)
      throws DataException {
    if (RecordRun.isEmpty(cell) && columns[column].column().nullable()) {
      to.setNull(at + record);
    } else {
      missed[record * columns.length + column] = true;
      missedInRecord[record] = true;
      missedAny = true;
    }
  }
}
