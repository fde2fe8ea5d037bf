package dev.inlay.input.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.Escaping;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.text.DumpDialect;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a dialect or a layout of several options, and refuses those that contradict each other. */
final class RecordSyntax {
  private RecordSyntax() {}

  /** The options with those that a dump's dialect implies, where the user gave none. */
  static ReadOptions withDialectDefaults(ReadOptions given) {
    DumpDialect dump = given.find(TextOptions.DIALECT).orElse(null);
    if (dump == null) {
      return given;
    }
    Map<Option<?>, String> implied = new HashMap<>();
    implied.put(
        TextOptions.SEPARATOR,
        dump == DumpDialect.SPARK ? "," : dump == DumpDialect.HIVE ? "\1" : "\t");
    if (dump != DumpDialect.HIVE) {
      implied.put(TextOptions.ESCAPE, "\\");
    }
    if (dump != DumpDialect.SPARK) {
      implied.putAll(
          Map.of(
              TextOptions.QUOTE,
              "none",
              TextOptions.NO_HEADER,
              "true",
              TextOptions.KEEP_BLANK_LINES,
              "true"));
    }
    if (dump == DumpDialect.MYSQL) {
      // MySQL does not escape a carriage return.
      implied.put(TextOptions.RECORD_SEPARATOR, "\n");
    }
    ReadOptions options = given;
    for (Map.Entry<Option<?>, String> option : implied.entrySet()) {
      options =
          given.find(option.getKey()).isPresent()
              ? options
              : options.with(option.getKey().name(), option.getValue());
    }
    // PostgreSQL and MySQL double a backslash that is text, so \N can be nothing but a null.
    if (dump == DumpDialect.SPARK
        || (dump == DumpDialect.HIVE && given.find(CellOptions.NULL).isPresent())) {
      return options;
    }
    return options.withList(
        CellOptions.NULL.name(),
        Stream.concat(given.get(CellOptions.NULL).stream(), Stream.of("\\N")).distinct().toList());
  }

  private static Escaping escaping(DumpDialect dump) {
    return switch (dump) {
      case POSTGRES -> Escaping.POSTGRES;
      case MYSQL -> Escaping.MYSQL;
      case HIVE -> Escaping.HIVE;
      case SPARK -> Escaping.IN_QUOTES;
    };
  }

  static Optional<String> separator(ReadOptions options, String reserved, String recordSeparator) {
    Optional<String> given = options.find(TextOptions.SEPARATOR);
    if (given.isPresent()) {
      String separator = given.get();
      boolean endsRecord =
          recordSeparator.isEmpty()
              ? separator.contains("\n") || separator.contains("\r")
              : separator.equals(recordSeparator);
      if (separator.isEmpty() || endsRecord || reserved.indexOf(separator.charAt(0)) >= 0) {
        throw new UsageException(
            "TextInputBuilder.separator() cannot be empty, end a record, or start with the quote or the escape character.");
      }
    }
    return given;
  }

  static Dialect dialect(ReadOptions options, Encoding encoding) {
    String quote = options.get(TextOptions.QUOTE);
    String quotes =
        quote.equalsIgnoreCase("both") ? "\"'" : oneCharacter(TextOptions.QUOTE, quote, encoding);
    String escape = oneCharacter(TextOptions.ESCAPE, options.get(TextOptions.ESCAPE), encoding);
    boolean trim = options.get(TextOptions.TRIM);
    return new Dialect(
        ",",
        quotes,
        // A quote that escapes itself is a doubled quote, which is always understood.
        quotes.contains(escape) ? "" : escape,
        options.get(TextOptions.MERGE_SEPARATORS),
        trim || options.get(TextOptions.TRIM_LEADING),
        trim || options.get(TextOptions.TRIM_TRAILING),
        options.find(TextOptions.DIALECT).map(RecordSyntax::escaping).orElse(Escaping.SPECIALS));
  }

  private static String oneCharacter(Option<String> option, String typed, Encoding encoding) {
    if (typed.isEmpty() || typed.equalsIgnoreCase("none")) {
      return "";
    }
    if (encoding.encode(typed).length != 1 || " \t\r\n".contains(typed)) {
      throw new UsageException(
          option + " takes one character of one byte, or none; not \"" + typed + "\".");
    }
    return typed;
  }

  static @Nullable Layout layout(ReadOptions options, boolean required) {
    Optional<String> positions = options.find(TextOptions.POSITIONS);
    Optional<String> mixed = options.find(TextOptions.LAYOUT);
    int recordLength = options.find(TextOptions.RECORD_LENGTH).orElse(0);
    if (positions.isPresent() && mixed.isPresent()) {
      throw new UsageException(
          "Give TextInputBuilder.positions() or TextInputBuilder.layout(), not both.");
    }
    if (recordLength > 0
        && (options.find(TextOptions.RECORD_SEPARATOR).isPresent()
            || options.find(CellOptions.COMMENT).isPresent())) {
      throw new UsageException(
          "Records of a TextInputBuilder.recordLength() have no ends, so TextInputBuilder.recordSeparator() and TextInputBuilder.comment() do not apply.");
    }
    if (positions.isPresent()) {
      return Layout.ofPositions(positions.get(), recordLength);
    }
    if (mixed.isEmpty() && (required || recordLength > 0)) {
      throw new UsageException(
          "Fixed-width text needs TextInputBuilder.positions(), such as 0-3,4-5, or TextInputBuilder.layout().");
    }
    return mixed.map(layout -> Layout.ofMixed(layout, recordLength)).orElse(null);
  }
}
