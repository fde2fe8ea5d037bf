package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.Optional;

/**
 * The {@link Evidence} of JSON's values, which say themselves whether they are numbers. It serves
 * one thread.
 */
public final class JsonEvidence {
  /** A string that spells NaN or an infinity, for which JSON has no number. */
  private static final int NOT_FINITE = 1 << 30;

  private static final int EXACT_LENGTH = 15;
  private static final int PRINTED_LENGTH = 26;
  private static final int UNSETTLED =
      Evidence.DAY_FIRST | Evidence.MONTH_FIRST | Evidence.EITHER_FIRST;

  private final Classifier classifier;
  private final Doubts doubts;

  /** Takes where to note a number that {@link #fits} only when it is rounded. */
  public JsonEvidence(Spelling spelling, Doubts doubts) {
    this.doubts = doubts;
    classifier = new Classifier(spelling);
  }

  public int of(JsonToken token, byte[] text, int from, int to) {
    if (token.isBoolean()) {
      return Evidence.BOOLEAN;
    }
    int evidence = classifier.classify(text, from, to);
    if (token.isNumeric()) {
      boolean rounded =
          Evidence.any(evidence, Evidence.REAL)
              && classifier.isPlainAndLong()
              && classifier.losesDigits();
      return (evidence & (Evidence.NUMBER | Evidence.TEXT)) | (rounded ? Evidence.ROUNDED : 0);
    }
    if (Evidence.any(evidence, Evidence.DATE | Evidence.NUMERIC_DATE)
        && !Evidence.any(evidence, UNSETTLED)) {
      return (evidence & ~Evidence.NUMERIC_DATE) | Evidence.DATE;
    }
    boolean isWord =
        evidence == Evidence.REAL
            && List.of("NaN", "Infinity", "-Infinity")
                .contains(new String(text, from, to - from, UTF_8));
    return isWord ? NOT_FINITE : Evidence.TEXT;
  }

  public static Type type(int evidence) {
    int others = evidence & ~NOT_FINITE;
    return Reading.of(
            others == evidence
                ? others
                : others | (Evidence.any(others, Evidence.NUMBER) ? Evidence.REAL : Evidence.TEXT))
        .type();
  }

  /** What the values of a type would show; 0 if inference never gives that type. */
  public static int typical(Type type) {
    int evidence =
        type.kind() == Kind.STRING
            ? Evidence.TEXT
            : type.kind() == Kind.LONG ? Evidence.INTEGER : InheritedType.typicalEvidence(type);
    return type(evidence).equals(type) ? evidence : 0;
  }

  /**
   * Whether a value leaves the type of a place as it is, given the evidence there and that type.
   */
  public boolean fits(int seen, Type type, JsonToken token, byte[] text, int from, int to) {
    Kind kind = type.kind();
    boolean plainly =
        switch (token) {
          case VALUE_NUMBER_INT ->
              (kind == Kind.LONG || kind == Kind.DOUBLE)
                  && to - from <= EXACT_LENGTH
                  && !(text[from] == '-' && text[from + 1] == '0');
          case VALUE_NUMBER_FLOAT ->
              kind == Kind.DOUBLE
                  && (to - from <= EXACT_LENGTH
                      || isPlainlyExact(Ascii.skipDigits(text, from + 1, to) - from, to - from))
                  && !hasExponent(text, from, to);
          // The parser of dates takes nothing else of this length.
          case VALUE_STRING ->
              kind == Kind.DATE && to - from == "2000-01-01".length() && text[from + 4] == '-';
          default -> kind == Kind.BOOLEAN;
        };
    if (plainly || Evidence.any(seen, Evidence.TEXT)) {
      return true;
    }
    int evidence = of(token, text, from, to);
    if (kind == Kind.DOUBLE && Evidence.any(evidence & ~seen, Evidence.ROUNDED)) {
      doubts.note(Doubt.LOST_DIGITS, 1, () -> Excerpt.of(new String(text, from, to - from, UTF_8)));
    }
    return type(seen | evidence).equals(type);
  }

  /** Whether a number with no exponent is as programs print a double, and no large amount. */
  public static boolean isPlainlyExact(int wholeDigits, int length) {
    return length <= PRINTED_LENGTH && wholeDigits < EXACT_LENGTH - 1;
  }

  /** Whether a place with this evidence stays text, whatever comes. */
  public static boolean isText(int evidence) {
    return Evidence.any(evidence, Evidence.TEXT);
  }

  /** Whether a value with this evidence explains a doubt better than any before it. */
  public static boolean isBetterExample(int evidence, int seen) {
    return Evidence.any(evidence & ~seen, Evidence.TEXT)
        || (!Evidence.any(seen, Evidence.TEXT)
            && Evidence.any(evidence & ~seen, Evidence.ROUNDED | Evidence.BOOLEAN));
  }

  private static boolean hasExponent(byte[] text, int from, int to) {
    for (int at = Math.max(from, to - "e-1000".length()); at < to; at++) {
      if (text[at] > '9') {
        return true;
      }
    }
    return false;
  }

  /** What a user may not expect of a place, as the rest of a sentence. */
  public static Optional<String> doubt(int evidence, String example, boolean textIsVaried) {
    String value = example.isEmpty() ? "" : ", such as " + example;
    if (type(evidence).kind() == Kind.STRING) {
      return Evidence.any(evidence, Evidence.NUMBER | Evidence.BOOLEAN)
              || (Evidence.all(evidence, Evidence.DATE | Evidence.TEXT)
                  && !example.isEmpty()
                  && !textIsVaried)
          ? Optional.of(
              "is text, because no other inferred type holds all its values"
                  + value
                  + ". See InputBuilder.type().")
          : Evidence.doubt(evidence).map(why -> "stays text, because " + why);
    }
    return Evidence.any(evidence, Evidence.ROUNDED)
        ? Optional.of(
            "has numbers that a double rounds"
                + value
                + ". To keep every digit, declare a decimal with InputBuilder.type().")
        : Optional.empty();
  }
}
