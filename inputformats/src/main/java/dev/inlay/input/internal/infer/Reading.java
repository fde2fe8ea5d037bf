package dev.inlay.input.internal.infer;

import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Type;
import java.util.stream.Stream;

/**
 * The narrowest way to read a column without loss.
 *
 * @param decimalCommas whether they were seen, after which 1.234 is no longer plainly a number
 */
public record Reading(Type type, Spelling.DayOrder dayOrder, boolean decimalCommas) {
  static final int HUGE_DIGITS = 38;
  private static final Reading TEXT = plain(Type.STRING);

  private static Reading plain(Type type) {
    return new Reading(type, Spelling.DayOrder.UNKNOWN, false);
  }

  /** The reading for a set of {@link Evidence}. */
  public static Reading of(int evidence) {
    if (Evidence.any(evidence, Evidence.TEXT) || (evidence & ~Evidence.MISSING) == 0) {
      return TEXT;
    }
    if (Evidence.any(evidence, Evidence.BOOLEAN)) {
      return evidence == Evidence.BOOLEAN ? plain(Type.BOOLEAN) : TEXT;
    }
    return Evidence.any(evidence, Evidence.NUMBER) ? ofNumbers(evidence) : ofDates(evidence);
  }

  /** Whether no further value could make the column anything but text. */
  public static boolean isTextForGood(int evidence) {
    return Stream.of(
            0, Evidence.INTEGER, Evidence.BOOLEAN, Evidence.DAY_FIRST, Evidence.MONTH_FIRST)
        .allMatch(more -> of(evidence | more).isText());
  }

  private static Reading ofNumbers(int evidence) {
    if (Evidence.any(evidence, Evidence.DATE)
        || Evidence.all(evidence, Evidence.DECIMAL_COMMA | Evidence.GROUPED)) {
      return TEXT;
    }
    if (Evidence.any(evidence, Evidence.REAL)) {
      return Evidence.any(evidence, Evidence.WIDE | Evidence.HUGE)
          ? TEXT
          : new Reading(
              Type.DOUBLE,
              Spelling.DayOrder.UNKNOWN,
              Evidence.any(evidence, Evidence.DECIMAL_COMMA));
    }
    return plain(Evidence.any(evidence, Evidence.HUGE) ? Type.decimal(HUGE_DIGITS, 0) : Type.LONG);
  }

  private static Reading ofDates(int evidence) {
    if (Evidence.doubt(evidence).isPresent()
        || Evidence.all(evidence, Evidence.NANOS | Evidence.FAR)) {
      return TEXT;
    }
    Resolution resolution =
        Evidence.any(evidence, Evidence.NANOS) ? Resolution.NANOS : Resolution.MICROS;
    Type type =
        Evidence.any(evidence, Evidence.ZONED)
            ? Type.timestampTz(resolution)
            : Evidence.any(evidence, Evidence.TIME) ? Type.timestamp(resolution) : Type.DATE;
    return new Reading(type, Evidence.dayOrder(evidence), false);
  }

  boolean isText() {
    return type.kind() == Kind.STRING;
  }

  boolean isSameAs(Reading other) {
    // A record's own equals costs tens of milliseconds to link.
    return type.equals(other.type)
        && dayOrder == other.dayOrder
        && decimalCommas == other.decimalCommas;
  }
}
