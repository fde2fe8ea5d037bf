package dev.inlay.output.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.conf.TypedCharacters;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.text.DumpDialect;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How text is written. Settings that could not be read back are refused.
 *
 * @param quote one character, or empty
 * @param escape one character, or empty
 * @param dump whose escapes and spellings to use, if any
 */
public record TextDialect(
    String separator,
    String quote,
    QuoteMode quoteMode,
    String escape,
    String nullText,
    boolean header,
    boolean guardFormulas,
    @Nullable DumpDialect dump) {
  public static final String DIALECT = "inlay.output.dialect";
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

  public TextDialect(
      String separator,
      String quote,
      QuoteMode quoteMode,
      String escape,
      String nullText,
      boolean header,
      boolean guardFormulas) {
    this(separator, quote, quoteMode, escape, nullText, header, guardFormulas, null);
  }

  public TextDialect {
    checkCharacter("quote", quote);
    checkCharacter("escape character", escape);
    if (quote.isEmpty() && quoteMode == QuoteMode.ALWAYS) {
      throw new UsageException("The output's quote mode is always, but it has no quote.");
    }
    quoteMode = quote.isEmpty() ? QuoteMode.NEVER : quoteMode;
    // A quote that escapes itself is a doubled quote.
    escape =
        escape.equals(quote) || (dump == DumpDialect.SPARK && quoteMode == QuoteMode.NEVER)
            ? ""
            : escape;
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
    TextDialect usual =
        ConfValues.get(conf, DIALECT, name -> ConfValues.choice(name, DumpDialect.class))
            .map(TextDialect::of)
            .orElse(CSV);
    return new TextDialect(
        TypedCharacters.ofSeparator(text(conf, SEPARATOR, usual.separator)),
        character(conf, QUOTE, usual.quote),
        ConfValues.get(conf, QUOTE_MODE, mode -> ConfValues.choice(mode, QuoteMode.class))
            .orElse(CSV.quoteMode),
        character(conf, ESCAPE, usual.escape),
        text(conf, NULL, usual.nullText),
        !ConfValues.get(conf, NO_HEADER, ConfValues::flag).orElse(!usual.header),
        ConfValues.get(conf, GUARD_FORMULAS, ConfValues::flag).orElse(false),
        usual.dump);
  }

  private static TextDialect of(DumpDialect dump) {
    return switch (dump) {
      case POSTGRES, MYSQL ->
          new TextDialect("\t", "", QuoteMode.NEVER, "\\", "\\N", false, false, dump);
      case HIVE -> new TextDialect("\1", "", QuoteMode.NEVER, "", "\\N", false, false, dump);
      case SPARK -> new TextDialect(",", "\"", QuoteMode.NEEDED, "\\", "", true, false, dump);
    };
  }

  /**
   * Whether an empty field is the empty string, and nothing is skipped, as in a database's dump.
   */
  boolean isVerbatim() {
    return dump != null && dump != DumpDialect.SPARK && !nullText.isEmpty();
  }

  /** The extension by which readers know such a file. */
  public String extension() {
    return separator.equals("\t") ? ".tsv" : dump == DumpDialect.HIVE ? ".txt" : ".csv";
  }

  private static String text(Configuration conf, String key, String unset) {
    return Objects.requireNonNullElse(ConfText.get(conf, key), unset);
  }

  private static String character(Configuration conf, String key, String unset) {
    String typed = text(conf, key, unset);
    return typed.equalsIgnoreCase("none") ? "" : TypedCharacters.of(typed);
  }

  private static void checkCharacter(String role, String typed) {
    if (typed.length() > 1 || typed.chars().anyMatch(c -> c > '~' || " \t\r\n".indexOf(c) >= 0)) {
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
