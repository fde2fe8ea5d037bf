package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.Excerpt;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notices, in a sample, the columns that are text although a person would see numbers or dates. */
public final class NearMisses {
  private static final int LONGEST = 40;
  private static final Pattern DRESSED_NUMBER =
      Pattern.compile(
          "(?![+-]?\\d+$)[(+−-]?\\p{Sc}?-?\\p{Nd}+([,.'\\h]\\p{Nd}{3})*([.,．]\\p{Nd}+)?\\h?[\\p{Sc}%)-]?");
  private static final Pattern OTHER_DATE =
      Pattern.compile(
          "\\d\\d?[ -]\\p{L}{3,9}[ -]\\d{2,4}|\\p{L}{3,9} \\d\\d?, \\d{4}|\\d\\d?/\\d\\d?/\\d\\d");

  private final int[] typed;
  private final int[] text;
  private final int[] blankFirst;
  private final @Nullable String[] firstText;

  public NearMisses(int columns) {
    typed = new int[columns];
    text = new int[columns];
    blankFirst = new int[columns];
    firstText = new String[columns];
  }

  void note(int column, int evidence, byte[] bytes, int from, int to) {
    if (Evidence.any(evidence, Evidence.TEXT)) {
      blankFirst[column] += bytes[from] == ' ' ? 1 : 0;
      if (text[column]++ == 0) {
        firstText[column] = new String(bytes, from, to - from, UTF_8).strip();
      }
    } else if (Evidence.any(evidence, Evidence.NUMBER | Evidence.DATE)) {
      typed[column]++;
    }
  }

  /** Why such a column stays text, as the rest of a sentence. */
  public Optional<String> reason(int column) {
    String value = firstText[column];
    // Codes with leading zeros are meant to be text.
    if (value == null
        || value.length() > LONGEST
        || value.chars().allMatch(c -> c >= '0' && c <= '9')) {
      return Optional.empty();
    }
    if (OTHER_DATE.matcher(value).matches()) {
      return Optional.of(
          "dates such as "
              + Excerpt.of(value)
              + " need a pattern, from TextInputBuilder.dateFormats().");
    }
    if (DRESSED_NUMBER.matcher(value).matches()) {
      return Optional.of("values such as " + Excerpt.of(value) + " are not plain numbers.");
    }
    return typed[column] > text[column]
        ? Optional.of(
            "it has "
                + Excerpt.of(value)
                + " among its numbers or dates. See TextInputBuilder.nullStrings(), TextInputBuilder.comment() and InputBuilder.type().")
        : Optional.empty();
  }

  /** Whether all the text of some column starts with a blank. */
  public boolean haveLeadingBlanks() {
    return IntStream.range(0, text.length)
        .anyMatch(column -> text[column] > 0 && blankFirst[column] == text[column]);
  }
}
