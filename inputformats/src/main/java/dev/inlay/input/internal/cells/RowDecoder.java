package dev.inlay.input.internal.cells;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.RecordRun;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Turns the fields of a record into a row. Fields that no column wants are not looked at. */
public final class RowDecoder {

  private final TextColumn[] columns;
  private final Shortcuts shortcuts;
  private final RunShortcuts runShortcuts;
  private final NullMatcher nulls;
  private final FieldText text;
  private final RecordShape shape;
  private final Encoding encoding;
  private final boolean blanksAreText;
  private final boolean hasNoLines;
  private final Tuple scratch;
  private @Nullable RecordRun run;
  private byte[] runHeader = {};

  public RowDecoder(Tokenizer tokenizer, RecordShape shape, Nulls nulls, List<TextColumn> columns) {
    this.columns = columns.toArray(TextColumn[]::new);
    this.encoding = tokenizer.lines().encoding();
    this.nulls = new NullMatcher(nulls, encoding);
    this.text = new FieldText(tokenizer);
    this.shape = shape;
    this.hasNoLines = tokenizer.recordLength() > 0;
    this.blanksAreText =
        shape.width() == 1 && (columns.isEmpty() || columns.get(0).column().type().kind().isText());
    this.scratch = new Tuple(Schema.of(columns.stream().map(TextColumn::column).toList()));
    List<TextColumn.Shortcut> usable =
        columns.stream()
            .map(
                column -> encoding.showsAscii() ? column.shortcut(nulls) : TextColumn.Shortcut.NONE)
            .toList();
    this.shortcuts = new Shortcuts(columns, usable);
    this.runShortcuts = new RunShortcuts(columns, usable);
  }

  /** The number of fields in a good record. */
  public int width() {
    return shape.width();
  }

  /** Whether the record is a comment or a blank line, and so no data. */
  public boolean skips(Fields fields) {
    return fields.count() <= (hasNoLines ? 0 : 1)
        && fields.isBlankLine()
        && !(blanksAreText && fields.count() == 1 && fields.end(0) > fields.start(0));
  }

  public void decode(Fields fields, Tuple row) throws BadRecordException {
    if (fields.count() != shape.width() || fields.fault() != Fields.Fault.NONE) {
      shape.check(fields);
    }
    if (!shortcuts.read(fields, row)) {
      parseRest(fields, row);
    }
  }

  private void parseRest(Fields fields, Tuple row) throws BadRecordException {
    text.startRecord();
    for (int i = 0; i < columns.length; i++) {
      if (shortcuts.hasLeft(i)) {
        parse(columns[i], fields, columns[i].field(), row, i);
      }
    }
  }

  /** A place for many records, which serves every file with this header. */
  RecordRun run(byte[] header) {
    if (run == null || !Arrays.equals(header, runHeader)) {
      run = new RecordRun(shape.width(), header);
      runHeader = header;
    }
    return run;
  }

  /**
   * Decodes so many records, and returns how many come before the first that is bad or wrong. What
   * the shortcuts leave is parsed in the order of the file, since parsers note what they meet.
   */
  int decode(RecordRun cells, int count, ColumnVector[] to, int at, BooleanSupplier rowIsWrong)
      throws DataException {
    runShortcuts.read(cells, count, to, at);
    for (int record = 0; record < count; record++) {
      if (runShortcuts.hasLeftAnyOf(record)
          && (!parseRest(cells, record, to, at + record) || rowIsWrong.getAsBoolean())) {
        ColumnVector.forget(to, at + record, at + count);
        return record;
      }
    }
    return count;
  }

  private boolean parseRest(RecordRun cells, int record, ColumnVector[] to, int row)
      throws DataException {
    for (int i = 0; i < columns.length; i++) {
      if (runShortcuts.hasLeft(record, i)) {
        text.startRecord();
        try {
          parse(columns[i], cells.asField(cells.cell(record, columns[i].field())), 0, scratch, i);
        } catch (BadRecordException metAgainOnItsOwn) {
          return false;
        }
        to[i].set(row, scratch, i);
      }
    }
    return true;
  }

  private void parse(TextColumn column, Fields fields, int field, Tuple row, int position)
      throws BadRecordException {
    if (column.takesStoredBytes()) {
      parseStored(column, fields, field, row, position);
    } else if (nulls.isNull(fields, field)) {
      row.setNull(position);
    } else if (!text.load(fields, field)) {
      throw bad(
          column,
          "has bytes that are not "
              + encoding.charset()
              + ", in "
              + Excerpt.of(text.toString())
              + ". Name the file's encoding with InputBuilder.charset(), such as windows-1252.");
    } else if (!column.parser().parse(text.bytes(), text.from(), text.to(), row, position)) {
      throw bad(
          column,
          "has "
              + Excerpt.of(text.toString())
              + ", which is not of type "
              + column.column().type()
              + ". "
              + column.advice().about(text.toString()));
    }
    if (!column.column().nullable() && row.isNull(position)) {
      throw bad(column, "has no value, but is declared not null.");
    }
  }

  private void parseStored(TextColumn column, Fields fields, int field, Tuple row, int position)
      throws BadRecordException {
    text.loadStored(fields, field);
    // Blanks that were trimmed away are bytes too.
    boolean onlyBlanks = fields.start(field) == fields.end(field) && text.from() < text.to();
    if (!onlyBlanks && nulls.isNull(fields, field)) {
      row.setNull(position);
    } else if (!column.parser().parse(text.bytes(), text.from(), text.to(), row, position)) {
      String hex = HexFormat.of().formatHex(text.bytes(), text.from(), text.to());
      throw bad(
          column,
          "has the bytes %s, which are not of type %s. %s"
              .formatted(Excerpt.of(hex), column.column().type(), column.advice().about(hex)));
    }
  }

  private static BadRecordException bad(TextColumn column, String problem) {
    return new BadRecordException(
        column.field() + 1, "Column \"" + column.column().name() + "\" " + problem.strip());
  }
}
