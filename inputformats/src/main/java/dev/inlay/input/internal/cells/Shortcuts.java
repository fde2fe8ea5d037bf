package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Fields;
import dev.inlay.internal.value.QuickValues;
import dev.inlay.tuple.Tuple;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the plainest values of a record. Each kind of column has a small loop of its own, which
 * compiles early and needs no dispatch for each value.
 */
final class Shortcuts {
  private final int[] fieldOf;
  private final int[] longs;
  private final int[] ints;
  private final int[] doubles;
  private final int[] dates;
  private final int[] texts;
  private final boolean[] withoutShortcut;
  private final boolean allHaveShortcuts;

  /** For each column, the latest record in which its shortcut did not serve. */
  private final long[] missedIn;

  private long record;
  private boolean missed;

  Shortcuts(List<TextColumn> columns, List<TextColumn.Shortcut> usable) {
    fieldOf = columns.stream().mapToInt(TextColumn::field).toArray();
    longs = positions(usable, TextColumn.Shortcut.LONG);
    ints = positions(usable, TextColumn.Shortcut.INT);
    doubles = positions(usable, TextColumn.Shortcut.DOUBLE);
    dates = positions(usable, TextColumn.Shortcut.DATE);
    texts = positions(usable, TextColumn.Shortcut.TEXT);
    withoutShortcut = new boolean[fieldOf.length];
    for (int column : positions(usable, TextColumn.Shortcut.NONE)) {
      withoutShortcut[column] = true;
    }
    allHaveShortcuts = !usable.contains(TextColumn.Shortcut.NONE);
    missedIn = new long[fieldOf.length];
  }

  private static int[] positions(List<TextColumn.Shortcut> all, TextColumn.Shortcut wanted) {
    return IntStream.range(0, all.size()).filter(i -> all.get(i) == wanted).toArray();
  }

  /** Sets what it can, and returns whether that is the whole row. */
  boolean read(Fields fields, Tuple row) {
    record++;
    missed = false;
    readLongs(fields, row);
    readInts(fields, row);
    readDoubles(fields, row);
    readDates(fields, row);
    readTexts(fields, row);
    return allHaveShortcuts && !missed;
  }

  /** Whether the latest {@link #read} left a column to its parser. */
  boolean hasLeft(int column) {
    return withoutShortcut[column] || missedIn[column] == record;
  }

  private void readLongs(Fields fields, Tuple row) {
    for (int column : longs) {
      int field = fieldOf[column];
      long value = QuickValues.integer(fields.bytes(), fields.start(field), fields.end(field));
      row.setLong(column, value);
      if (value == QuickValues.OTHER) {
        miss(column);
      }
    }
  }

  private void readInts(Fields fields, Tuple row) {
    for (int column : ints) {
      int field = fieldOf[column];
      long value = QuickValues.integer(fields.bytes(), fields.start(field), fields.end(field));
      row.setLong(column, value);
      if (value != (int) value) {
        miss(column);
      }
    }
  }

  private void readDoubles(Fields fields, Tuple row) {
    for (int column : doubles) {
      int field = fieldOf[column];
      double value = QuickValues.real(fields.bytes(), fields.start(field), fields.end(field));
      row.setDouble(column, value);
      if (Double.isNaN(value)) {
        miss(column);
      }
    }
  }

  private void readDates(Fields fields, Tuple row) {
    for (int column : dates) {
      int field = fieldOf[column];
      long day = QuickValues.date(fields.bytes(), fields.start(field), fields.end(field));
      row.setLong(column, day);
      if (day == QuickValues.OTHER) {
        miss(column);
      }
    }
  }

  private void readTexts(Fields fields, Tuple row) {
    for (int column : texts) {
      int field = fieldOf[column];
      int length = fields.end(field) - fields.start(field);
      row.borrowBytes(column, fields.bytes(), fields.start(field), length);
      if (length == 0 || fields.isEscaped(field) || !fields.isAscii()) {
        miss(column);
      }
    }
  }

  private void miss(int column) {
    missedIn[column] = record;
    missed = true;
  }
}
