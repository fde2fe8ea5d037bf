package dev.inlay.input.internal.infer;

import dev.inlay.internal.value.Spelling;
import java.util.Arrays;
import java.util.Optional;

/**
 * What has been seen in a column, as a set of bits. Sets merge by union, so the order in which
 * values are met, and whether by the sample or by a task, makes no difference.
 */
public final class Evidence {
  /** A word such as {@code NA}. */
  static final int MISSING = 1;

  /** A value that only a string can hold. */
  static final int TEXT = 1 << 1;

  static final int BOOLEAN = 1 << 2;

  /** A whole number that a double holds exactly. */
  static final int INTEGER = 1 << 3;

  /** A whole number that needs a long. */
  static final int WIDE = 1 << 4;

  /** A whole number that needs a decimal. */
  static final int HUGE = 1 << 5;

  static final int REAL = 1 << 6;
  static final int DECIMAL_COMMA = 1 << 7;

  /** A number such as 1.234, in a file where the point might group thousands. */
  static final int GROUPED = 1 << 8;

  static final int DATE = 1 << 9;

  /** A whole number that also matches one of the user's date patterns. */
  static final int NUMERIC_DATE = 1 << 10;

  static final int DAY_FIRST = 1 << 11;
  static final int MONTH_FIRST = 1 << 12;
  static final int EITHER_FIRST = 1 << 13;
  static final int TIME = 1 << 14;
  static final int LOCAL = 1 << 15;
  static final int ZONED = 1 << 16;
  static final int NANOS = 1 << 17;

  /** A moment too far from 1970 to be counted in nanoseconds. */
  static final int FAR = 1 << 18;

  /** A value that the type of an {@linkplain TypeOrigin#EVOLVING evolving} column cannot hold. */
  static final int OUTGROWN = 1 << 19;

  /** A number that changes as a double, of which the user has been told. */
  static final int ROUNDED = 1 << 20;

  static final int NUMBER = INTEGER | WIDE | HUGE | REAL | DECIMAL_COMMA | GROUPED;

  private Evidence() {}

  static boolean any(int evidence, int bits) {
    return (evidence & bits) != 0;
  }

  static boolean all(int evidence, int bits) {
    return (evidence & bits) == bits;
  }

  /** The order that the dates which end in their year have settled. */
  public static Spelling.DayOrder dayOrder(int evidence) {
    return switch (evidence & (DAY_FIRST | MONTH_FIRST)) {
      case DAY_FIRST -> Spelling.DayOrder.DAY_FIRST;
      case MONTH_FIRST -> Spelling.DayOrder.MONTH_FIRST;
      default -> Spelling.DayOrder.UNKNOWN;
    };
  }

  /** Whether a column is inferred as numbers although its points may group thousands. */
  public static boolean mayGroupThousands(int evidence, int[] everyColumn) {
    return !Reading.of(evidence).isText() && hasPointsBesideCommas(evidence, everyColumn);
  }

  /**
   * Whether a column has numbers such as 1.234, in a file where the point might group thousands.
   */
  public static boolean hasGroups(int evidence) {
    return any(evidence, GROUPED);
  }

  /** Whether a column has numbers such as 1.234, in a file that writes fractions with commas. */
  public static boolean hasPointsBesideCommas(int evidence, int[] everyColumn) {
    return any(evidence, GROUPED)
        && Arrays.stream(everyColumn)
            .anyMatch(other -> any(other, DECIMAL_COMMA) && !any(other, TEXT));
  }

  /** Why a column that nearly has a type stays text, as the rest of a sentence. */
  public static Optional<String> doubt(int evidence) {
    if (any(evidence, TEXT | BOOLEAN) || (any(evidence, NUMBER) && any(evidence, DATE))) {
      return Optional.empty();
    }
    if (any(evidence, DAY_FIRST | MONTH_FIRST | EITHER_FIRST)
        && dayOrder(evidence) == Spelling.DayOrder.UNKNOWN) {
      return Optional.of(
          "its dates do not settle whether the day or the month comes first. Say which with TextInputBuilder.dateFormats(\"dd/MM/yyyy\") or MM/dd/yyyy.");
    }
    if (all(evidence, DECIMAL_COMMA | GROUPED)) {
      return Optional.of(
          "it has decimal commas, and points that may group thousands. If they do, TextInputBuilder.thousands(\".\") reads them. If they are decimal points, use InputBuilder.type().");
    }
    if (all(evidence, LOCAL | ZONED)) {
      return Optional.of(
          "only some of its times have a zone. With InputBuilder.type(timestamptz) the others are taken as UTC.");
    }
    return Optional.empty();
  }
}
