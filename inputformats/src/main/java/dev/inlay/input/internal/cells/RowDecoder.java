package dev.inlay.input.internal.cells;

import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.tuple.Tuple;
import java.util.List;

/** Turns the fields of a record into a row. Fields that no column wants are not looked at. */
public final class RowDecoder {

  private final TextColumn[] columns;
  private final Shortcuts shortcuts;
  private final NullMatcher nulls;
  private final FieldText text;
  private final RecordShape shape;
  private final Encoding encoding;
  private final boolean blanksAreText;

  public RowDecoder(Tokenizer tokenizer, RecordShape shape, Nulls nulls, List<TextColumn> columns) {
    this.columns = columns.toArray(TextColumn[]::new);
    this.encoding = tokenizer.lines().encoding();
    this.nulls = new NullMatcher(nulls, encoding);
    this.text = new FieldText(tokenizer);
    this.shape = shape;
    this.blanksAreText =
        shape.width() == 1 && (columns.isEmpty() || columns.get(0).column().type().kind().isText());
    this.shortcuts = new Shortcuts(columns, nulls);
  }

  /** The number of fields in a good record. */
  public int width() {
    return shape.width();
  }

  /** Whether the record is a comment or a blank line, and so no data. */
  public boolean skips(Fields fields) {
    return fields.count() <= 1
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
        parse(columns[i], fields, row, i);
      }
    }
  }

  private void parse(TextColumn column, Fields fields, Tuple row, int position)
      throws BadRecordException {
    if (nulls.isNull(fields, column.field())) {
      row.setNull(position);
    } else if (!text.load(fields, column.field())) {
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

  private static BadRecordException bad(TextColumn column, String problem) {
    return new BadRecordException(
        column.field() + 1, "Column \"" + column.column().name() + "\" " + problem.strip());
  }
}
