package dev.inlay.input.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.OpenCsvTokenizer;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.text.internal.head.Expectation;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.value.DatePattern;
import dev.inlay.internal.value.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of the options for text, and their checked values. It serves one thread at a time. */
public final class TextOptions {
  public static final String SEPARATOR = "separator";
  public static final String RECORD_SEPARATOR = "record-separator";
  public static final String MERGE_SEPARATORS = "merge-separators";
  public static final String QUOTE = "quote";
  public static final String ESCAPE = "escape";
  public static final String STRICT_QUOTES = "strict-quotes";
  public static final String NULL = "null";
  public static final String NO_HEADER = "no-header";
  public static final String SKIP = "skip";
  public static final String COMMENT = "comment";
  public static final String TRIM = "trim";
  public static final String TRIM_LEADING = "trim-leading";
  public static final String TRIM_TRAILING = "trim-trailing";
  public static final String DATE_FORMAT = "date-format";
  public static final String DECIMAL_COMMA = "decimal-comma";
  public static final String POSITIONS = "positions";
  public static final String RECORD_LENGTH = "record-length";
  public static final String LAYOUT = "layout";
  public static final String PARSER = "parser";

  final ReadOptions raw;
  final Lines lines;
  final Nulls nulls;
  final boolean hasHeader;
  final boolean sampling;
  final @Nullable Layout layout;
  final Dialect dialect;
  final List<String> usualSeparators;
  private final boolean robust;
  private final List<String> separators;
  private final long skip;
  private final List<DatePattern> datePatterns;
  private final Map<String, Tokenizer> tokenizers = new HashMap<>();
  private final Map<String, Tokenizer> spacedTokenizers = new HashMap<>();

  /** Takes the format's own separators, or none if it is of fixed width. */
  TextOptions(ReadOptions options, List<String> usualSeparators) {
    raw = options;
    this.usualSeparators = usualSeparators;
    String recordSeparator = OptionText.recordSeparator(options);
    lines =
        new Lines(
            SharedOptions.charset(options),
            recordSeparator,
            options.get(COMMENT).orElse(""),
            SharedOptions.maxRecordSize(options));
    nulls = new Nulls(options.getList(NULL), options.getBoolean(STRICT_QUOTES, false));
    hasHeader = !options.getBoolean(NO_HEADER, false);
    sampling = options.isSampling();
    skip = OptionText.count(options, SKIP);
    datePatterns = options.getList(DATE_FORMAT).stream().map(DatePattern::new).toList();
    layout = OptionText.layout(options, usualSeparators.isEmpty());
    dialect = OptionText.dialect(options, lines.encoding());
    String reserved = dialect.quotes() + dialect.escape();
    separators =
        layout != null
            ? List.of("")
            : OptionText.separator(options, reserved, recordSeparator)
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
          "Give a --separator that differs from --quote, --escape and --record-separator.");
    }
    if (nulls.unlessQuoted() && (layout != null || dialect.quotes().isEmpty())) {
      throw new UsageException(
          "--strict-quotes would make every value null, because there are no quotes.");
    }
    robust = OptionText.isRobust(options);
    if (robust) {
      OpenCsvTokenizer.require(layout == null, "fixed width");
      OpenCsvTokenizer.require(
          nulls.words().isEmpty() && !nulls.unlessQuoted(),
          "--null or --strict-quotes, as it does not tell which values were quoted");
    }
  }

  HeadFinder headFinder(Expectation expected) {
    // Whoever states the separator or the trimming gets just that.
    boolean maySpace =
        hasHeader
            && layout == null
            && !robust
            && Stream.of(SEPARATOR, TRIM, TRIM_LEADING, TRIM_TRAILING)
                .allMatch(name -> raw.get(name).isEmpty());
    return new HeadFinder(separators, hasHeader, maySpace, skip, expected);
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
      return layout.tokenizer(fileLines);
    }
    Dialect own = (spaced ? dialect.trimmed() : dialect).withSeparator(separator);
    return robust ? new OpenCsvTokenizer(own, fileLines) : own.tokenizer(fileLines);
  }

  /** How a file with this separator writes numbers and dates. */
  Spelling spelling(String separator) {
    Spelling.DecimalMark mark =
        raw.getBoolean(DECIMAL_COMMA, false)
            ? Spelling.DecimalMark.COMMA
            : separator.equals(";") && raw.get(DECIMAL_COMMA).isEmpty()
                ? Spelling.DecimalMark.EITHER
                : Spelling.DecimalMark.POINT;
    return new Spelling(mark, datePatterns, Spelling.DayOrder.UNKNOWN);
  }
}
