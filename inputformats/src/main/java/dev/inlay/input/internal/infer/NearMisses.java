package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.internal.value.Ascii;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notices, in a sample, the columns that a person might read otherwise than inference does. */
public final class NearMisses {
  private static final int LONGEST = 60;

  /** Testing digits is slow, and a column that has too many mostly shows it soon. */
  private static final int DIGIT_CHECKS = 16;

  private static final int EXACT_LENGTH = 16;
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final Pattern DRESSED_NUMBER =
      Pattern.compile(
          "[<>≤≥~(+−-]?\\p{Sc}?-?\\p{Nd}+([,.'\\h]\\p{Nd}{3})*([.,．]\\p{Nd}+)?(\\h?[\\p{Sc}%)-]?| (USD|EUR|GBP|JPY|CHF|CNY|INR|CAD|AUD)|[dD][+-]\\d+)");
  private static final Pattern OTHER_DATE =
      Pattern.compile(
          "(\\d\\d?[ -]\\p{L}{3,9}[ -]\\d{2,4}|\\p{L}{3,9} \\d\\d?, \\d{4}|\\d\\d?/\\d\\d?/\\d\\d)([ :]\\d\\d?:\\d\\d.*)?");
  private static final Pattern ODD_MOMENT = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d.*)?");
  private static final Pattern TIME =
      Pattern.compile("(?i)\\d\\d?:\\d\\d(:\\d\\d([.,]\\d+)?)?( ?[ap]m)?");

  private static final Pattern FRACTION = Pattern.compile("[+-]?(0|[1-9]\\d*)\\.\\d{1,30}");
  private static final Pattern ONE_COMMA_GROUP = Pattern.compile("[+-]?\\d{1,3},\\d{3}");
  private static final Pattern CALENDAR_WORDS =
      Pattern.compile(
          "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|[ap]m)\\p{Ll}*|UTC|\\p{Lu}{1,3}T|[TZ]");
  private static final Pattern CLOCK_AND_YEAR =
      Pattern.compile(
          "(?=.*(19|20)\\d\\d)(?=.*(\\d:\\d\\d|-\\d\\d\\.\\d\\d\\.|\\d{8} \\d{6}))[\\d ,./:+-]{14,}");

  private static final class Seen {
    int typed;
    int text;
    int blankFirst;
    int digitChecks;
    int places;
    int evidence;

    /** Whether some number shows that its mark, if it has one, does not group thousands. */
    boolean ungrouped;

    /** Whether the text is more than one word that stands for a missing value. */
    boolean variedText;

    /** The first value that gave each bit of evidence. */
    final Map<Integer, String> examples = new HashMap<>();

    String example(int bits) {
      return examples.getOrDefault(Integer.lowestOneBit(bits & evidence), "");
    }

    String shown(int bits) {
      return Excerpt.of(example(bits));
    }
  }

  private final Seen[] columns;

  public NearMisses(int columns) {
    this.columns = Stream.generate(Seen::new).limit(columns).toArray(Seen[]::new);
  }

  boolean mayCheckDigits(int column, int length) {
    return length > EXACT_LENGTH && columns[column].digitChecks++ < DIGIT_CHECKS;
  }

  void note(int column, int evidence, byte[] bytes, int from, int to) {
    Seen seen = columns[column];
    for (int news = evidence & ~seen.evidence; news != 0; news &= news - 1) {
      seen.examples.put(
          Integer.lowestOneBit(news),
          new String(bytes, from, Math.min(to - from, 4 * LONGEST), UTF_8).strip());
    }
    seen.evidence |= evidence;
    if (Evidence.any(evidence, Evidence.TEXT)) {
      seen.blankFirst += bytes[from] == ' ' ? 1 : 0;
      seen.text++;
      noteText(seen, bytes, from, to);
    } else if (Evidence.any(evidence, Evidence.NUMBER | Evidence.DATE)) {
      seen.typed++;
      seen.places = Math.max(seen.places, places(bytes, from, to));
      seen.ungrouped = seen.ungrouped || !mayBeGrouped(bytes, from, to);
    }
  }

  private static void noteText(Seen seen, byte[] bytes, int from, int to) {
    if (to - from > LONGEST || (seen.variedText && !Ascii.isDigit(bytes[from]))) {
      seen.variedText = true;
      return;
    }
    String value = new String(bytes, from, to - from, UTF_8).strip();
    String example = seen.example(Evidence.TEXT);
    seen.variedText |= !value.equals(example);
    // Beside 1,5 the comma of 1,234 groups nothing.
    if (value.indexOf(',') > 0
        && NumberAdvice.hasOnlyDecimalComma(value)
        && ONE_COMMA_GROUP.matcher(example).matches()) {
      seen.examples.put(Evidence.TEXT, value);
    }
  }

  /** The digits at the end of a number, if they follow a decimal mark. */
  private static int places(byte[] bytes, int from, int to) {
    int end = Ascii.dropBlanks(bytes, from, to);
    int at = end;
    while (at > from && Ascii.isDigit(bytes[at - 1])) {
      at--;
    }
    return at > from && (bytes[at - 1] == '.' || bytes[at - 1] == ',') ? end - at : 0;
  }

  /** The doubt whether a column's fractions are thousands, as the rest of a sentence. */
  public Optional<String> aboutThousands(int column, int evidence) {
    Seen seen = columns[column];
    // A program that prints three decimals does so for every number.
    return !seen.ungrouped
            && Evidence.any(seen.evidence, Evidence.REAL)
            && Evidence.any(seen.evidence, Evidence.GROUPED | Evidence.INTEGER)
        ? Optional.of(
            "has numbers such as %s, which are read as fractions. If they are thousands, TextInputBuilder.thousands(\"%s\") reads them so."
                .formatted(
                    seen.shown(Evidence.REAL),
                    Evidence.any(evidence, Evidence.DECIMAL_COMMA) ? "," : "."))
        : Optional.empty();
  }

  /** Whether a number has up to three digits, and then perhaps a mark and three more. */
  private static boolean mayBeGrouped(byte[] bytes, int from, int to) {
    int start = bytes[from] == '-' ? from + 1 : from;
    int mark = Ascii.skipDigits(bytes, start, to);
    return mark > start
        && mark - start <= 3
        && (mark == to
            || (bytes[start] != '0'
                && to - mark == 4
                && Ascii.skipDigits(bytes, mark + 1, to) == to));
  }

  /** What is in doubt about a column that has a type, each as the rest of a sentence. */
  List<String> aboutNumbers(int column, int evidence) {
    Seen seen = columns[column];
    List<String> doubts = new ArrayList<>();
    aboutThousands(column, evidence).ifPresent(doubts::add);
    if (Evidence.any(seen.evidence, Evidence.ROUNDED)) {
      String value = seen.example(Evidence.ROUNDED);
      doubts.add(
          "has %s, which a double rounds. To keep every digit, declare it with InputBuilder.type() as decimal(%d,%d)."
              .formatted(
                  Excerpt.of(value),
                  value.length() > Reading.HUGE_DIGITS
                      ? Type.MAX_DECIMAL_DIGITS
                      : Reading.HUGE_DIGITS,
                  Math.min(seen.places, Type.MAX_DECIMAL_DIGITS)));
    }
    return doubts;
  }

  /**
   * Why a column that a person might take for numbers or dates stays text, as the rest of a
   * sentence.
   */
  Optional<String> whyText(int column, int evidence) {
    Seen seen = columns[column];
    if (seen.text > 0) {
      return aboutText(seen);
    }
    Optional<String> doubt = Evidence.doubt(evidence);
    if (doubt.isPresent() || seen.typed == 0) {
      return doubt.map(
          why ->
              why
                  + " It has "
                  + seen.shown(
                      Evidence.all(evidence, Evidence.LOCAL | Evidence.ZONED)
                          ? Evidence.LOCAL
                          : Evidence.GROUPED | Evidence.DATE)
                  + ".");
    }
    for (int[] pair :
        new int[][] {
          {Evidence.BOOLEAN, Evidence.NUMBER | Evidence.DATE}, {Evidence.DATE, Evidence.NUMBER},
          {Evidence.WIDE | Evidence.HUGE, Evidence.REAL}, {Evidence.FAR, Evidence.NANOS}
        }) {
      if (Evidence.any(evidence, pair[0]) && Evidence.any(evidence, pair[1])) {
        return Optional.of(
            "no inferred type holds both %s and %s. See InputBuilder.type() and TextInputBuilder.nullStrings()."
                .formatted(seen.shown(pair[0]), seen.shown(pair[1])));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> aboutText(Seen seen) {
    String value = seen.example(Evidence.TEXT);
    String shown = Excerpt.of(value);
    if (value.length() <= LONGEST) {
      if (OTHER_DATE.matcher(value).matches()) {
        return Optional.of(
            "dates such as " + shown + " need a pattern, from TextInputBuilder.dateFormats().");
      } else if (TIME.matcher(value).matches()) {
        return Optional.of(
            "values such as "
                + shown
                + " may or may not be times of day. If they are, declare it as time with InputBuilder.type().");
      } else if (ODD_MOMENT.matcher(value).matches()) {
        return Optional.of(
            shown
                + " is no date or time that Inlay knows. See TextInputBuilder.nullStrings() and TextInputBuilder.dateFormats().");
      } else if (isMoment(value)) {
        return Optional.of(
            "times such as " + shown + " need a pattern, from TextInputBuilder.dateFormats().");
      } else if (FRACTION.matcher(value).matches()) {
        return Optional.of(shown + " has a decimal point, where the options call for a comma.");
      } else if (PLAIN_NUMBER.matcher(value).matches()) {
        return Optional.of(
            "no inferred number would keep "
                + shown
                + " as it is written. If it is no code, declare the column with InputBuilder.type().");
      } else if (DRESSED_NUMBER.matcher(value).matches() || NumberAdvice.about(value).isPresent()) {
        return Optional.of(
            "values such as "
                + shown
                + " are not plain numbers."
                + NumberAdvice.about(value).map(advice -> " " + advice).orElse(""));
      }
    }
    return seen.typed >= seen.text || (seen.typed > 0 && !seen.variedText)
        ? Optional.of(
            "it has "
                + shown
                + " among its numbers or dates. See TextInputBuilder.nullStrings(), TextInputBuilder.comment(), TextInputBuilder.skipFooter() and InputBuilder.type().")
        : Optional.empty();
  }

  private static boolean isMoment(String value) {
    return CLOCK_AND_YEAR.matcher(CALENDAR_WORDS.matcher(value).replaceAll(" ")).matches();
  }

  /** Whether all the text of some column starts with a blank. */
  public boolean haveLeadingBlanks() {
    return Stream.of(columns).anyMatch(seen -> seen.text > 0 && seen.blankFirst == seen.text);
  }
}
