package dev.inlay.input.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.spi.ReadOptions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the text of single options, and says what is wrong with it. */
final class OptionText {
  private OptionText() {}

  /** A tab or a line break is hard to type, so each has a spelling with a backslash. */
  private static String controls(String typed) {
    return typed.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
  }

  static Optional<String> separator(ReadOptions options, String reserved, String recordSeparator) {
    Optional<String> given =
        options
            .get(TextOptions.SEPARATOR)
            .map(typed -> typed.equalsIgnoreCase("tab") ? "\t" : controls(typed));
    if (given.isPresent()) {
      String separator = given.get();
      boolean endsRecord =
          recordSeparator.isEmpty()
              ? separator.contains("\n") || separator.contains("\r")
              : separator.equals(recordSeparator);
      if (separator.isEmpty() || endsRecord || reserved.indexOf(separator.charAt(0)) >= 0) {
        throw new UsageException(
            "--separator cannot be empty, end a record, or start with the quote or the escape character.");
      }
    }
    return given;
  }

  static String recordSeparator(ReadOptions options) {
    return controls(options.get(TextOptions.RECORD_SEPARATOR).orElse(""));
  }

  static int count(ReadOptions options, String name) {
    long count = options.getLong(name, 0);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw new UsageException("--" + name + " cannot be " + count + ".");
    }
    return (int) count;
  }

  static Dialect dialect(ReadOptions options, Encoding encoding) {
    String quote = options.get(TextOptions.QUOTE).orElse("\"");
    String quotes =
        quote.equalsIgnoreCase("both") ? "\"'" : oneCharacter(TextOptions.QUOTE, quote, encoding);
    String escape =
        oneCharacter(TextOptions.ESCAPE, options.get(TextOptions.ESCAPE).orElse(""), encoding);
    boolean trim = options.getBoolean(TextOptions.TRIM, false);
    return new Dialect(
        ",",
        quotes,
        // A quote that escapes itself is a doubled quote, which is always understood.
        quotes.contains(escape) ? "" : escape,
        options.getBoolean(TextOptions.MERGE_SEPARATORS, false),
        trim || options.getBoolean(TextOptions.TRIM_LEADING, false),
        trim || options.getBoolean(TextOptions.TRIM_TRAILING, false));
  }

  private static String oneCharacter(String name, String typed, Encoding encoding) {
    if (typed.isEmpty() || typed.equalsIgnoreCase("none")) {
      return "";
    }
    if (encoding.encode(typed).length != 1 || typed.isBlank()) {
      throw new UsageException(
          "--" + name + " takes one character of one byte, or none; not \"" + typed + "\".");
    }
    return typed;
  }

  static @Nullable Layout layout(ReadOptions options, boolean required) {
    Optional<String> positions = options.get(TextOptions.POSITIONS);
    Optional<String> mixed = options.get(TextOptions.LAYOUT).map(OptionText::controls);
    int recordLength = count(options, TextOptions.RECORD_LENGTH);
    if (positions.isPresent() && mixed.isPresent()) {
      throw new UsageException("Give --positions or --layout, not both.");
    }
    if (recordLength > 0
        && (options.get(TextOptions.RECORD_SEPARATOR).isPresent()
            || options.get(TextOptions.COMMENT).isPresent())) {
      throw new UsageException(
          "Records of a --record-length have no ends, so --record-separator and --comment do not apply.");
    }
    if (positions.isPresent()) {
      return Layout.ofPositions(positions.get(), recordLength);
    }
    if (mixed.isEmpty() && (required || recordLength > 0)) {
      throw new UsageException("Fixed-width text needs --positions, such as 0-3,4-5, or --layout.");
    }
    return mixed.map(layout -> Layout.ofMixed(layout, recordLength)).orElse(null);
  }

  static boolean isRobust(ReadOptions options) {
    String parser = options.get(TextOptions.PARSER).orElse("auto").strip().toLowerCase(Locale.ROOT);
    if (!List.of("auto", "fast", "robust").contains(parser)) {
      throw new UsageException("--parser is auto, fast or robust, not \"" + parser + "\".");
    }
    return parser.equals("robust");
  }
}
