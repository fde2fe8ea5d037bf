package dev.inlay.input.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.OpenCsvTokenizer;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.text.TextParser;
import dev.inlay.input.text.internal.head.Expectation;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.conf.TypedCharacters;
import dev.inlay.internal.value.Spelling;
import dev.inlay.text.DumpDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options for text, and their values as checked against each other. It serves one thread at a
 * time.
 */
public final class TextOptions {
  public static final Option<String> SEPARATOR =
      Option.of(
              "separator",
              String.class,
              "S",
              "Between fields; \\t or tab for a tab. Default: detected.",
              TypedCharacters::ofSeparator)
          .setBy("TextInputBuilder.separator()");
  public static final Option<String> RECORD_SEPARATOR =
      Option.of(
              "record-separator",
              String.class,
              "S",
              "Between records. Default: LF, CRLF or CR.",
              TypedCharacters::of)
          .withDefault("")
          .setBy("TextInputBuilder.recordSeparator()");
  public static final Option<Boolean> MERGE_SEPARATORS =
      Option.flag("merge-separators", "Take a run of separators as one.")
          .setBy("TextInputBuilder.mergeSeparators()");
  public static final Option<String> QUOTE =
      Option.of("quote", String.class, "C|both|none", "The quote character.", TypedCharacters::of)
          .withDefault("\"")
          .setBy("TextInputBuilder.quote()");
  public static final Option<String> ESCAPE =
      Option.of("escape", String.class, "C", "The escape character.", TypedCharacters::of)
          .withDefault("none")
          .setBy("TextInputBuilder.escape()");
  public static final Option<Boolean> STRICT_QUOTES =
      Option.flag("strict-quotes", "Take an unquoted value as null.")
          .setBy("TextInputBuilder.strictQuotes()");
  public static final Option<Boolean> NO_HEADER =
      Option.flag("no-header", "The first record is data.").setBy("TextInputBuilder.header(false)");
  public static final Option<Integer> SKIP =
      Option.count("skip", "Skip this many records at the start of each file.")
          .withDefault("0")
          .setBy("TextInputBuilder.skip()");
  public static final Option<Boolean> TRIM =
      Option.flag("trim", "Drop blanks around each field.").setBy("TextInputBuilder.trim()");
  public static final Option<Boolean> TRIM_LEADING =
      Option.flag("trim-leading", "Drop blanks before each field.")
          .setBy("TextInputBuilder.trimLeading()");
  public static final Option<Boolean> TRIM_TRAILING =
      Option.flag("trim-trailing", "Drop blanks after each field.")
          .setBy("TextInputBuilder.trimTrailing()");
  public static final Option<TextParser> PARSER =
      Option.choice("parser", TextParser.class, "The byte tokenizer or opencsv.")
          .withDefault("auto")
          .setBy("TextInputBuilder.parser()");
  public static final Option<String> POSITIONS =
      Option.text("positions", "0-3,4-5", "Fixed width: each field's first and last character.")
          .setBy("TextInputBuilder.positions()");
  public static final Option<Integer> RECORD_LENGTH =
      Option.count("record-length", "Fixed width: the length of records without line ends.")
          .setBy("TextInputBuilder.recordLength()");
  public static final Option<String> LAYOUT =
      Option.of(
              "layout",
              String.class,
              "4,';',*",
              "Mixed records: each field's width or delimiter, and * for the rest.",
              TypedCharacters::of)
          .setBy("TextInputBuilder.layout()");

  public static final Option<DumpDialect> DIALECT =
      Option.choice(
              "dialect",
              DumpDialect.class,
              "That program's default text export. Other options override it.")
          .setBy("TextInputBuilder.dialect()");
  public static final Option<Boolean> HEADER =
      Option.flag("header", "The first record names the columns, even in a dump.")
          .setBy("TextInputBuilder.header(true)");
  public static final Option<Integer> SKIP_FOOTER =
      Option.count("skip-footer", "Skip this many lines at the end of each file.")
          .withDefault("0")
          .setBy("TextInputBuilder.skipFooter()");
  public static final Option<Boolean> PAD_SHORT_ROWS =
      Option.flag("pad-short-rows", "Take the fields that a record lacks as null.")
          .setBy("TextInputBuilder.padShortRows()");
  public static final Option<Boolean> KEEP_BLANK_LINES =
      Option.flag("keep-blank-lines", "In a file of one column, take a blank line as a row.")
          .setBy("TextInputBuilder.keepBlankLines()");
  public static final Option<List<String>> STORED_AS =
      Option.list(
              "stored-as",
              String.class,
              "NAME=FORM",
              "Fixed width: a number is implied, zoned or packed. Repeatable.",
              OwnSpellings::checked)
          .setBy("TextInputBuilder.storedAs()");

  /** Those that only text with separators has a use for. */
  static final List<Option<?>> OF_DELIMITED =
      List.of(
          DIALECT,
          PAD_SHORT_ROWS,
          SEPARATOR,
          MERGE_SEPARATORS,
          QUOTE,
          ESCAPE,
          STRICT_QUOTES,
          TRIM,
          TRIM_LEADING,
          TRIM_TRAILING,
          PARSER);

  static final List<Option<?>> OF_ALL_TEXT =
      List.of(
          RECORD_SEPARATOR,
          CellOptions.NULL,
          NO_HEADER,
          HEADER,
          SKIP,
          SKIP_FOOTER,
          KEEP_BLANK_LINES,
          CellOptions.COMMENT,
          SharedOptions.CHARSET,
          CellOptions.DATE_FORMAT,
          CellOptions.DECIMAL_COMMA,
          CellOptions.THOUSANDS,
          CellOptions.FIRST_YEAR,
          POSITIONS,
          RECORD_LENGTH,
          LAYOUT,
          STORED_AS);

  final ReadOptions raw;
  final Lines lines;
  final Nulls nulls;
  final boolean hasHeader;
  final boolean sampling;
  final @Nullable Layout layout;
  final Dialect dialect;
  final List<String> usualSeparators;
  final boolean padsShortRows;
  final boolean keepsBlankLines;
  final OwnSpellings ownSpellings;

  /** Whether every byte is data, as in a database's dump. */
  private final boolean verbatim;

  private final boolean robust;
  private final List<String> separators;
  private final long skip;
  private final Spelling spelling;
  private final Map<String, Tokenizer> tokenizers = new HashMap<>();
  private final Map<String, Tokenizer> spacedTokenizers = new HashMap<>();

  /** Takes the format's own separators, or none if it is of fixed width. */
  TextOptions(ReadOptions given, List<String> usualSeparators) {
    raw = given;
    ReadOptions options = RecordSyntax.withDialectDefaults(given);
    verbatim = options.find(DIALECT).filter(dump -> dump != DumpDialect.SPARK).isPresent();
    layout = RecordSyntax.layout(options, usualSeparators.isEmpty());
    ownSpellings = new OwnSpellings(options, layout);
    this.usualSeparators = usualSeparators;
    String recordSeparator = options.get(RECORD_SEPARATOR);
    Lines plain =
        new Lines(
                options.get(SharedOptions.CHARSET),
                recordSeparator,
                options.get(CellOptions.COMMENT),
                options.get(SharedOptions.MAX_RECORD_SIZE))
            .withFooter(options.get(SKIP_FOOTER));
    if (layout != null && layout.recordLength() > 0) {
      lines =
          ownSpellings.hasStoredBytes() ? plain.withEncoding(plain.encoding().asStored()) : plain;
    } else {
      lines = verbatim || ownSpellings.hasStoredBytes() ? plain : plain.droppingDebris();
    }
    padsShortRows = options.get(PAD_SHORT_ROWS);
    keepsBlankLines = options.get(KEEP_BLANK_LINES);
    List<String> nullWords =
        options.get(CellOptions.NULL).stream()
            .flatMap(
                word ->
                    TypedCharacters.isCode(word)
                        ? Stream.of(word, TypedCharacters.of(word))
                        : Stream.of(word))
            .toList();
    nulls =
        new Nulls(
            nullWords,
            options.get(STRICT_QUOTES),
            verbatim && !nullWords.isEmpty() && !nullWords.contains(""));
    if (given.get(HEADER) && given.get(NO_HEADER)) {
      throw new UsageException(
          "Give TextInputBuilder.header(true) or TextInputBuilder.header(false), not both.");
    }
    hasHeader = options.get(HEADER) || !options.get(NO_HEADER);
    sampling = options.isSampling();
    skip = options.get(SKIP);
    Spelling stated = CellOptions.spelling(options);
    spelling =
        options.find(DIALECT).equals(Optional.of(DumpDialect.POSTGRES))
            ? stated.withLetterBooleans()
            : stated;
    dialect = RecordSyntax.dialect(options, lines.encoding());
    String reserved = dialect.quotes() + dialect.escape();
    separators =
        layout != null
            ? List.of("")
            : RecordSyntax.separator(options, reserved, recordSeparator)
                .map(List::of)
                .orElseGet(
                    () ->
                        usualSeparators.stream()
                            .filter(
                                usual ->
                                    !reserved.contains(usual) && !recordSeparator.equals(usual))
                            .toList());
    if (separators.isEmpty()) {
      throw new UsageException(
          "Give a TextInputBuilder.separator() that differs from TextInputBuilder.quote(), TextInputBuilder.escape() and TextInputBuilder.recordSeparator().");
    }
    if (nulls.unlessQuoted() && (layout != null || dialect.quotes().isEmpty())) {
      throw new UsageException(
          "TextInputBuilder.strictQuotes() would make every value null, because there are no quotes.");
    }
    robust = options.get(PARSER) == TextParser.ROBUST;
    if (robust) {
      OpenCsvTokenizer.require(layout == null, "fixed width");
      OpenCsvTokenizer.require(
          nulls.words().isEmpty() && !nulls.unlessQuoted(),
          "TextInputBuilder.nullStrings() or TextInputBuilder.strictQuotes(), as it does not tell which values were quoted");
    }
  }

  HeadFinder headFinder(Expectation expected) {
    // Whoever states the separator or the trimming gets just that.
    boolean maySpace =
        hasHeader
            && layout == null
            && !robust
            && Stream.of(SEPARATOR, DIALECT, TRIM, TRIM_LEADING, TRIM_TRAILING)
                .allMatch(option -> raw.find(option).isEmpty());
    return new HeadFinder(separators, hasHeader, maySpace, skip, expected, verbatim, padsShortRows);
  }

  /** A tokenizer for a file whose separator is not yet known. */
  Tokenizer firstTokenizer(Lines fileLines) {
    return tokenizer(separators.get(0), false, fileLines);
  }

  Tokenizer tokenizer(String separator, boolean spaced, Lines fileLines) {
    return fileLines == lines
        ? (spaced ? spacedTokenizers : tokenizers)
            .computeIfAbsent(separator, key -> newTokenizer(key, spaced, lines))
        : newTokenizer(separator, spaced, fileLines);
  }

  private Tokenizer newTokenizer(String separator, boolean spaced, Lines fileLines) {
    if (layout != null) {
      return layout.tokenizer(fileLines, ownSpellings.hasStoredBytes());
    }
    Dialect own = (spaced ? dialect.trimmed() : dialect).withSeparator(separator);
    return robust ? new OpenCsvTokenizer(own, fileLines) : own.tokenizer(fileLines);
  }

  /** How a file with this separator writes numbers and dates. */
  Spelling spelling(String separator) {
    return separator.equals(";")
            && raw.find(CellOptions.DECIMAL_COMMA).isEmpty()
            && !List.of(",", ".").contains(spelling.thousands())
        ? spelling.withDecimalMark(Spelling.DecimalMark.EITHER)
        : spelling;
  }
}
