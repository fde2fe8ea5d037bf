package dev.inlay.output.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.output.text.QuoteMode;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;

/**
 * How text is written. Settings that could not be read back are refused.
 *
 * @param quote one character, or empty
 * @param escape one character, or empty
 */
public record TextDialect(
    String separator,
    String quote,
    QuoteMode quoteMode,
    String escape,
    String nullText,
    boolean header,
    boolean guardFormulas) {
  public static final String SEPARATOR = "inlay.output.separator";
  public static final String QUOTE = "inlay.output.quote";
  public static final String QUOTE_MODE = "inlay.output.quote-mode";
  public static final String ESCAPE = "inlay.output.escape";
  public static final String NULL = "inlay.output.null";
  public static final String NO_HEADER = "inlay.output.no-header";
  public static final String GUARD_FORMULAS = "inlay.output.guard-formulas";

  /** RFC 4180, with line feeds. */
  public static final TextDialect CSV =
      new TextDialect(",", "\"", QuoteMode.NEEDED, "", "", true, false);

  public TextDialect {
    checkCharacter("quote", quote);
    checkCharacter("escape character", escape);
    if (quote.isEmpty() && quoteMode == QuoteMode.ALWAYS) {
      throw new UsageException("The output's quote mode is always, but it has no quote.");
    }
    quoteMode = quote.isEmpty() ? QuoteMode.NEVER : quoteMode;
    // A quote that escapes itself is a doubled quote.
    escape = escape.equals(quote) ? "" : escape;
    if (separator.isEmpty() || hasAny(separator, "\r\n" + quote + escape)) {
      throw new UsageException(
          "The output's separator cannot be empty, or hold a line break, the quote or the escape"
              + " character.");
    }
    if (hasAny(nullText, "\r\n" + quote)
        || (nullText + separator).indexOf(separator) < nullText.length()
        || (!escape.isEmpty() && escapesSomething(nullText, escape, separator))) {
      throw new UsageException(
          ("The output's null string '%s' is never quoted, so it cannot hold the separator, the"
                  + " quote, a line break or an escape sequence.")
              .formatted(nullText));
    }
  }

  public static TextDialect from(Configuration conf) {
    String separator = text(conf, SEPARATOR, CSV.separator);
    return new TextDialect(
        separator.equalsIgnoreCase("tab") ? "\t" : separator.replace("\\t", "\t"),
        character(conf, QUOTE, CSV.quote),
        ConfValues.get(conf, QUOTE_MODE, mode -> ConfValues.choice(mode, QuoteMode.class))
            .orElse(CSV.quoteMode),
        character(conf, ESCAPE, CSV.escape),
        text(conf, NULL, CSV.nullText),
        !ConfValues.get(conf, NO_HEADER, ConfValues::flag).orElse(false),
        ConfValues.get(conf, GUARD_FORMULAS, ConfValues::flag).orElse(false));
  }

  /** The extension by which readers know such a file. */
  public String extension() {
    return separator.equals("\t") ? ".tsv" : ".csv";
  }

  private static String text(Configuration conf, String key, String unset) {
    return Objects.requireNonNullElse(ConfText.get(conf, key), unset);
  }

  private static String character(Configuration conf, String key, String unset) {
    String typed = text(conf, key, unset);
    return typed.equalsIgnoreCase("none") ? "" : typed;
  }

  private static void checkCharacter(String role, String typed) {
    if (typed.length() > 1 || typed.chars().anyMatch(c -> c > '~' || Character.isWhitespace(c))) {
      throw new UsageException(
          "The output's %s is one ASCII character, or none; not '%s'.".formatted(role, typed));
    }
  }

  private static boolean hasAny(String text, String characters) {
    return text.chars().anyMatch(c -> characters.indexOf(c) >= 0);
  }

  private static boolean escapesSomething(String text, String escape, String separator) {
    return text.endsWith(escape)
        || text.contains(escape + escape)
        || text.contains(escape + separator.charAt(0));
  }
}
