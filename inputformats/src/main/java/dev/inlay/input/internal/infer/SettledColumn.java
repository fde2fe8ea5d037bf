package dev.inlay.input.internal.infer;

import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.util.Optional;

/**
 * A column of text, and why it has its type.
 *
 * @param field its position in the first file, if the format has positions
 * @param declared whether the user gave its type
 * @param evidence see {@link Evidence}
 */
public record SettledColumn(Column column, int field, boolean declared, int evidence) {
  /** The column as this evidence has it. */
  public SettledColumn with(int seen) {
    return new SettledColumn(
        declared ? column : column.withType(Reading.of(seen).type()), field, declared, seen);
  }

  /** A warning, if the column is text where a person would see numbers or dates. */
  public Optional<String> whyText(NearMisses misses, int index) {
    return declared
        ? Optional.empty()
        : Evidence.doubt(evidence).or(() -> misses.reason(index)).map(this::staysText);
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
    if (declared || !type.equals(column.type()) || Reading.isTextForGood(evidence)) {
      return new TextColumn(
          fileField, wanted, ValueParsers.of(type, spelling), shortcut, advice(type.kind()));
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
        advice(type.kind()));
  }

  private static String advice(Kind kind) {
    String general =
        "Give another type with InputBuilder.type(), or name it with TextInputBuilder.nullStrings().";
    return switch (kind) {
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          "Give its pattern with TextInputBuilder.dateFormats(), another type with InputBuilder.type(), or name it with TextInputBuilder.nullStrings().";
      case FLOAT, DOUBLE, DECIMAL ->
          "Give another type with InputBuilder.type(), name it with TextInputBuilder.nullStrings(), or use TextInputBuilder.decimalComma().";
      case NULL, BOOLEAN, BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> general;
      case STRING, ENUM, JSON, BYTES, UUID, DURATION, LIST, STRUCT, MAP -> general;
    };
  }
}
