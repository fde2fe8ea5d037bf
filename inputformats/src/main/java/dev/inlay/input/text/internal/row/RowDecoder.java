package dev.inlay.input.text.internal.row;

import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.text.internal.record.Encoding;
import dev.inlay.input.text.internal.record.FieldText;
import dev.inlay.input.text.internal.record.Fields;
import dev.inlay.input.text.internal.record.Tokenizer;
import dev.inlay.input.text.internal.value.QuickValues;
import dev.inlay.tuple.Tuple;
import java.util.List;

/** Turns the fields of a record into a row. Fields that no column wants are not looked at. */
public final class RowDecoder {
  private static final byte NONE = 0;
  private static final byte LONG = 1;
  private static final byte INT = 2;
  private static final byte DOUBLE = 3;
  private static final byte DATE = 4;
  private static final byte TEXT = 5;

  private final TextColumn[] columns;
  private final int[] fieldOf;
  private final byte[] shortcuts;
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
    this.fieldOf = columns.stream().mapToInt(TextColumn::field).toArray();
    this.shortcuts = new byte[fieldOf.length];
    boolean numberIsNull =
        nulls.words().stream().anyMatch(word -> word.chars().anyMatch(Character::isDigit));
    for (int i = 0; i < shortcuts.length; i++) {
      byte shortcut = code(this.columns[i].shortcut());
      boolean mayBeNull =
          nulls.unlessQuoted() || (shortcut == TEXT ? !nulls.words().isEmpty() : numberIsNull);
      shortcuts[i] = mayBeNull ? NONE : shortcut;
    }
  }

  private static byte code(TextColumn.Shortcut shortcut) {
    return switch (shortcut) {
      case NONE -> NONE;
      case LONG -> LONG;
      case INT -> INT;
      case DOUBLE -> DOUBLE;
      case DATE -> DATE;
      case TEXT -> TEXT;
    };
  }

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
    text.startRecord();
    byte[] bytes = fields.bytes();
    for (int i = 0; i < fieldOf.length; i++) {
      int field = fieldOf[i];
      int from = fields.start(field);
      int to = fields.end(field);
      switch (shortcuts[i]) {
        case LONG, INT -> {
          long value = QuickValues.integer(bytes, from, to);
          if (value == (int) value || (value != QuickValues.OTHER && shortcuts[i] == LONG)) {
            row.setLong(i, value);
            continue;
          }
        }
        case DOUBLE -> {
          double value = QuickValues.real(bytes, from, to);
          if (!Double.isNaN(value)) {
            row.setDouble(i, value);
            continue;
          }
        }
        case DATE -> {
          long day = QuickValues.date(bytes, from, to);
          if (day != QuickValues.OTHER) {
            row.setLong(i, day);
            continue;
          }
        }
        case TEXT -> {
          if (fields.isAscii() && from < to && !fields.isEscaped(field)) {
            row.borrowBytes(i, bytes, from, to - from);
            continue;
          }
        }
        default -> {}
      }
      parse(columns[i], fields, row, i);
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
              + ". Name the file's encoding with --charset, such as windows-1252.");
    } else if (!column.parser().parse(text.bytes(), text.from(), text.to(), row, position)) {
      throw bad(
          column,
          "has "
              + Excerpt.of(text.toString())
              + ", which is not of type "
              + column.column().type()
              + ". "
              + column.advice());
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
