package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A column of text, and why it has its type.
 *
 * @param field its position in the first file, if the format has positions
 * @param evidence see {@link Evidence}
 */
public record SettledColumn(Column column, int field, TypeOrigin origin, int evidence) {
  /** The column as this evidence has it. */
  public SettledColumn with(int seen) {
    if (origin == TypeOrigin.EVOLVING && Evidence.any(seen, Evidence.OUTGROWN)) {
      return new SettledColumn(column, field, TypeOrigin.INFERRED, 0)
          .with(seen & ~Evidence.OUTGROWN);
    }
    return new SettledColumn(
        origin == TypeOrigin.INFERRED ? column.withType(Reading.of(seen).type()) : column,
        field,
        origin,
        seen);
  }

  /**
   * Warnings, if the column is text where a person would see numbers or dates, or its numbers may
   * be others.
   */
  public List<String> doubts(NearMisses misses, int index) {
    if (origin != TypeOrigin.INFERRED) {
      return List.of();
    }
    return column.type().kind() == Kind.STRING
        ? misses.whyText(index, evidence).map(this::staysText).stream().toList()
        : misses.aboutNumbers(index, evidence).stream()
            .map(doubt -> "Column \"" + column.name() + "\" " + doubt)
            .toList();
  }

  String staysText(String reason) {
    return "Column \"" + column.name() + "\" stays text, because " + reason;
  }

  /** How to read it from a field as the wanted type. What does not fit goes to the findings. */
  TextColumn textColumn(
      Column wanted, int fileField, Spelling fileSpelling, Findings findings, int index) {
    Type type = wanted.type();
    Spelling spelling = fileSpelling.withDayOrder(Evidence.dayOrder(evidence));
    TextColumn.Shortcut shortcut = TextColumn.Shortcut.of(type, spelling);
    if ((origin == TypeOrigin.INHERITED || origin == TypeOrigin.EVOLVING)
        && InheritedType.isGuarded(type)) {
      InheritedType inherited = new InheritedType(type, spelling, evidence);
      return new TextColumn(
          fileField,
          wanted,
          inherited.parser(spelling, findings, index, origin == TypeOrigin.EVOLVING),
          inherited.hasDecimalCommas() ? TextColumn.Shortcut.NONE : shortcut,
          inheritedAdvice(wanted, spelling));
    }
    if (origin != TypeOrigin.INFERRED
        || !type.equals(column.type())
        || Reading.isTextForGood(evidence)) {
      return new TextColumn(
          fileField,
          wanted,
          ValueParsers.of(type, spelling),
          shortcut,
          text -> advice(type.kind(), text));
    }
    Reading reading = Reading.of(evidence);
    // A shortcut may take only values that could not change the reading.
    boolean safe =
        type.kind() != Kind.STRING
            && !reading.decimalCommas()
            && (type.kind() != Kind.LONG || spelling.datePatterns().isEmpty());
    return new TextColumn(
        fileField,
        wanted,
        new InferredParser(findings, index, reading, spelling),
        safe ? shortcut : TextColumn.Shortcut.NONE,
        text -> advice(type.kind(), text));
  }

  /**
   * Another type is no remedy in an append, and a declaration only if the parser takes the value.
   */
  private static TextColumn.Advice inheritedAdvice(Column column, Spelling spelling) {
    return text -> {
      byte[] bytes = text.getBytes(UTF_8);
      if (ValueParsers.of(column.type(), spelling)
          .parse(bytes, 0, bytes.length, new Tuple(Schema.of(column)), 0)) {
        return InheritedType.remedy(column);
      }
      Kind kind = column.type().kind();
      String respell =
          kind.isNumber()
              ? NumberAdvice.about(text).map(advice -> advice + " ").orElse("")
              : kind == Kind.BOOLEAN
                  ? ""
                  : "If it is one, give its pattern with TextInputBuilder.dateFormats(). ";
      return respell
          + "If it stands for null, name it with TextInputBuilder.nullStrings(). "
          + InheritedType.WIDEN_FIRST;
    };
  }

  private static String advice(Kind kind, String text) {
    Optional<String> respelling = kind.isNumber() ? NumberAdvice.about(text) : Optional.empty();
    if (respelling.isPresent()) {
      return respelling.get();
    }
    String general =
        "Give another type with InputBuilder.type(), or name it with TextInputBuilder.nullStrings().";
    return switch (kind) {
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          "Give its pattern with TextInputBuilder.dateFormats(), another type with InputBuilder.type(), or name it with TextInputBuilder.nullStrings().";
      case FLOAT, DOUBLE, DECIMAL -> general;
      case NULL, BOOLEAN, BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> general;
      case STRING, ENUM, JSON, BYTES, UUID, DURATION, LIST, STRUCT, MAP -> general;
    };
  }
}
