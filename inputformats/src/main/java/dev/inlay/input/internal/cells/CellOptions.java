package dev.inlay.input.internal.cells;

import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.value.DatePattern;
import dev.inlay.internal.value.Spelling;
import java.util.List;

/** The options that formats of text share, however they cut their records. */
public final class CellOptions {
  public static final Option<List<String>> NULL =
      Option.texts("null", "S", "Take this unquoted text as null. Repeatable.")
          .setBy("TextInputBuilder.nullStrings()");
  public static final Option<String> COMMENT =
      Option.text("comment", "PREFIX", "Skip lines that start with this.")
          .withDefault("")
          .setBy("TextInputBuilder.comment()");
  public static final Option<List<DatePattern>> DATE_FORMAT =
      Option.list(
              "date-format",
              DatePattern.class,
              "PATTERN",
              "Such as dd/MM/yyyy. Repeatable.",
              DatePattern::new)
          .setBy("TextInputBuilder.dateFormats()");
  public static final Option<Boolean> DECIMAL_COMMA =
      Option.flag("decimal-comma", "Numbers are written 2,5.")
          .setBy("TextInputBuilder.decimalComma()");

  private CellOptions() {}

  /** How the options say that numbers and dates are written. */
  public static Spelling spelling(ReadOptions options) {
    return new Spelling(
        options.get(DECIMAL_COMMA) ? Spelling.DecimalMark.COMMA : Spelling.DecimalMark.POINT,
        options.get(DATE_FORMAT),
        Spelling.DayOrder.UNKNOWN);
  }
}
