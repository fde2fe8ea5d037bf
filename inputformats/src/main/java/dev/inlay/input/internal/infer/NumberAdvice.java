package dev.inlay.input.internal.infer;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which option would make a number of some text. */
public final class NumberAdvice {
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([,.'\\h])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d*,\\d+(?:[eE][+-]?\\d+)?");

  private NumberAdvice() {}

  /** A sentence, if there is such an option. */
  public static Optional<String> about(String text) {
    Matcher grouped = GROUPED.matcher(text.strip());
    if (grouped.matches()) {
      String mark = grouped.group(1);
      boolean alsoComma = !mark.equals(",") && !mark.equals(".") && text.contains(",");
      return Optional.of(
          "If its digits are grouped, TextInputBuilder.thousands(\"%s\")%s will read it."
              .formatted(
                  ",.".contains(mark) ? mark : "\\u%04x".formatted((int) mark.charAt(0)),
                  alsoComma ? " and TextInputBuilder.decimalComma()" : ""));
    }
    return DECIMAL_COMMA.matcher(text.strip()).matches()
        ? Optional.of("If it has a decimal comma, give TextInputBuilder.decimalComma().")
        : Optional.empty();
  }

  static boolean hasOnlyDecimalComma(String text) {
    return DECIMAL_COMMA.matcher(text).matches() && !GROUPED.matcher(text).matches();
  }
}
