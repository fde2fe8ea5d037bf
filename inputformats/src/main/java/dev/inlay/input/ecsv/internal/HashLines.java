package dev.inlay.input.ecsv.internal;

import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.function.Predicate;

/**
 * Tells comments from rows among the lines that start with #, which astropy leaves unquoted. Every
 * column is judged, so that choosing columns does not change which rows there are.
 */
final class HashLines implements Predicate<Fields> {
  private final RowDecoder allColumns;
  private final Tuple scratch;

  HashLines(RowDecoder allColumns, Schema schema) {
    this.allColumns = allColumns;
    this.scratch = new Tuple(schema);
  }

  /** Whether the record is a comment. */
  @Override
  public boolean test(Fields fields) {
    int start = fields.start(0);
    if (fields.isQuoted(0) || fields.end(0) == start || fields.bytes()[start] != '#') {
      return false;
    }
    if (spansLines(fields)) {
      // If it is no row, then a quote in a comment has swallowed rows, which has to be an error.
      return false;
    }
    if (fields.count() != allColumns.width() || fields.fault() != Fields.Fault.NONE) {
      return true;
    }
    boolean blankFollows = fields.end(0) == start + 1 || fields.bytes()[start + 1] == ' ';
    return blankFollows && !isRow(fields);
  }

  private boolean isRow(Fields fields) {
    try {
      allColumns.decode(fields, scratch);
      return true;
    } catch (BadRecordException e) {
      return false;
    }
  }

  private static boolean spansLines(Fields fields) {
    int end = fields.end(Math.min(fields.count(), Fields.MOST) - 1);
    for (int at = fields.start(0); at < end; at++) {
      if (fields.bytes()[at] == '\n' || fields.bytes()[at] == '\r') {
        return true;
      }
    }
    return false;
  }
}
