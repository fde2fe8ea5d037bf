package dev.inlay.input.internal.cells;

import dev.inlay.error.UsageException;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.TypedCharacters;
import dev.inlay.internal.value.DatePattern;
import dev.inlay.internal.value.Spelling;
import java.util.List;

/** The options that formats of text share, however they cut their records. */
public final class CellOptions {
  public static final Option<List<String>> NULL =
      Option.texts(
              "null", "S", "Take this value as null; in text, unless it is quoted. Repeatable.")
          .setBy("TextInputBuilder.nullStrings()");
  public static final Option<String> COMMENT =
      Option.of(
              "comment",
              String.class,
              "PREFIX",
              "Skip lines that start with this.",
              TypedCharacters::of)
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

  public static final Option<String> THOUSANDS =
      Option.of(
              "thousands",
              String.class,
              "C",
              "Between groups of digits. A point implies decimal commas.",
              CellOptions::groupMark)
          .setBy("TextInputBuilder.thousands()");
  public static final Option<Integer> FIRST_YEAR =
      Option.of(
              "first-year",
              Integer.class,
              "YEAR",
              "The first of the hundred years that yy stands for.",
              CellOptions::year)
          .withDefault("2000")
          .setBy("TextInputBuilder.firstYear()");

  private CellOptions() {}

  private static String groupMark(String typed) {
    String mark = TypedCharacters.of(typed);
    if (mark.length() != 1 || Character.isLetterOrDigit(mark.charAt(0)) || "+-".contains(mark)) {
      throw new UsageException(
          "It takes one character, such as a comma, a point, an apostrophe or a blank.");
    }
    return mark;
  }

  private static int year(String typed) {
    if (!typed.strip().matches("[1-8]\\d{3}")) {
      throw new UsageException(
          "It takes a year of four digits, such as 1950, not \"" + typed + "\".");
    }
    return Integer.parseInt(typed.strip());
  }

  /** What the options leave in doubt. */
  public static List<String> warnings(ReadOptions options) {
    return options.find(FIRST_YEAR).isEmpty()
            && options.get(DATE_FORMAT).stream().anyMatch(DatePattern::lacksCentury)
        ? List.of(
            "Years of two digits are read as 2000 to 2099. With TextInputBuilder.firstYear(1950) they are 1950 to 2049.")
        : List.of();
  }

  /** How the options say that numbers and dates are written. */
  public static Spelling spelling(ReadOptions options) {
    String thousands = options.find(THOUSANDS).orElse("");
    boolean comma = options.find(DECIMAL_COMMA).orElse(thousands.equals("."));
    if (thousands.equals(comma ? "," : ".")) {
      throw new UsageException(
          "TextInputBuilder.thousands() and TextInputBuilder.decimalComma() give one character two meanings.");
    }
    int firstYear = options.get(FIRST_YEAR);
    return new Spelling(
        comma ? Spelling.DecimalMark.COMMA : Spelling.DecimalMark.POINT,
        options.get(DATE_FORMAT).stream().map(pattern -> pattern.withFirstYear(firstYear)).toList(),
        Spelling.DayOrder.UNKNOWN,
        thousands,
        false);
  }
}
