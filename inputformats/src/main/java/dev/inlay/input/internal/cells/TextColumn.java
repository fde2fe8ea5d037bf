package dev.inlay.input.internal.cells;

import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Type;
import java.util.UUID;

/**
 * How one field of each record becomes one value of the row.
 *
 * @param field its position in the record, from 0
 * @param parser takes every value that is not null and that the shortcut does not
 */
public record TextColumn(
    int field,
    Column column,
    ValueParser parser,
    Shortcut shortcut,
    Advice advice,
    boolean takesStoredBytes) {
  public TextColumn(
      int field, Column column, ValueParser parser, Shortcut shortcut, Advice advice) {
    this(field, column, parser, shortcut, advice, false);
  }

  /**
   * The same with another parser, which gets either text or the field's bytes as they are stored.
   */
  public TextColumn withParser(ValueParser other, boolean stored, String otherAdvice) {
    return new TextColumn(field, column, other, Shortcut.NONE, text -> otherAdvice, stored);
  }

  public TextColumn withAdvice(Advice other) {
    return new TextColumn(field, column, parser, shortcut, other, takesStoredBytes);
  }

  /** What to tell the user about a value that the parser refuses. */
  public interface Advice {
    String about(String text);
  }

  /** The values that are read without a call to the parser. */
  public enum Shortcut {
    NONE,
    LONG,
    INT,
    DOUBLE,
    DATE,
    TEXT;

    /** The shortcut that agrees with {@link ValueParsers#of}. */
    public static Shortcut of(Type type, Spelling spelling) {
      return switch (type.kind()) {
        case LONG -> LONG;
        case INT -> INT;
        case DOUBLE -> spelling.decimalMark() == Spelling.DecimalMark.COMMA ? NONE : DOUBLE;
        case DATE -> spelling.datePatterns().isEmpty() ? DATE : NONE;
        case STRING -> TEXT;
        case NULL, BOOLEAN, BYTE, SHORT, UBYTE, USHORT, UINT, ULONG, FLOAT, DECIMAL -> NONE;
        case ENUM, JSON, BYTES, UUID, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION -> NONE;
        case LIST, STRUCT, MAP -> NONE;
      };
    }
  }

  /** A column in the standard spelling of its type. */
  public static TextColumn of(int field, Column column) {
    Type type = column.type();
    return new TextColumn(
        field,
        column,
        ValueParsers.of(type, Spelling.STANDARD),
        Shortcut.of(type, Spelling.STANDARD),
        text -> "");
  }

  /** A column with a parser of its own. */
  public static TextColumn parsedBy(int field, Column column, ValueParser parser) {
    return new TextColumn(field, column, parser, Shortcut.NONE, text -> "");
  }

  /** The shortcut, unless it might take a null string for a value. */
  Shortcut shortcut(Nulls nulls) {
    boolean mayMeetNull =
        nulls.unlessQuoted()
            || (nulls.emptyIsText() && shortcut == Shortcut.TEXT)
            || nulls.words().stream()
                .anyMatch(
                    word -> shortcut == Shortcut.TEXT || word.chars().anyMatch(Character::isDigit));
    return mayMeetNull ? Shortcut.NONE : shortcut;
  }
}
