package dev.inlay.input.text;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.InputBuilder;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.spi.Option;
import dev.inlay.input.text.internal.TextOptions;
import dev.inlay.text.DumpDialect;
import java.nio.charset.Charset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.hadoop.fs.Path;

/** Builds an {@link Input} of delimited or fixed-width text. */
public final class TextInputBuilder extends InputBuilder<TextInputBuilder> {
  private static final String NONE = "none";

  private final List<String> storedForms = new ArrayList<>();

  TextInputBuilder(Path... paths) {
    super(paths);
  }

  /** Takes the defaults from what that program exports. Other settings override them. */
  public TextInputBuilder dialect(DumpDialect dialect) {
    return option(TextOptions.DIALECT, dialect.name().toLowerCase(Locale.ROOT));
  }

  /** How many lines to skip at the end of every file. Blank lines after the last do not count. */
  public TextInputBuilder skipFooter(int lines) {
    return option(TextOptions.SKIP_FOOTER, String.valueOf(lines));
  }

  /** Whether the fields that a record lacks are null. By default such a record is bad. */
  public TextInputBuilder padShortRows(boolean pad) {
    return flag(TextOptions.PAD_SHORT_ROWS, pad);
  }

  /** Whether a blank line in a file of one column is a row. By default only in a dump. */
  public TextInputBuilder keepBlankLines(boolean keep) {
    return flag(TextOptions.KEEP_BLANK_LINES, keep);
  }

  /** The character between groups of digits. A point implies decimal commas. */
  public TextInputBuilder thousands(String mark) {
    return option(CellOptions.THOUSANDS, mark);
  }

  /** The first of the hundred years that a year of two digits stands for. The default is 2000. */
  public TextInputBuilder firstYear(int year) {
    return option(CellOptions.FIRST_YEAR, String.valueOf(year));
  }

  /** How a fixed-width column of a declared type stores its numbers. */
  public TextInputBuilder storedAs(String column, StoredAs form) {
    storedForms.add(column + "=" + form.name().toLowerCase(Locale.ROOT));
    return listOption(TextOptions.STORED_AS.name(), storedForms);
  }

  /** What stands between fields. By default each file's is found among , ; tab and |. */
  public TextInputBuilder separator(String separator) {
    return option(TextOptions.SEPARATOR, separator);
  }

  /** What ends a record. By default any of LF, CRLF and CR does. */
  public TextInputBuilder recordSeparator(String separator) {
    return option(TextOptions.RECORD_SEPARATOR, separator);
  }

  /** Whether a run of separators counts as one. By default not. */
  public TextInputBuilder mergeSeparators(boolean merge) {
    return flag(TextOptions.MERGE_SEPARATORS, merge);
  }

  /**
   * The quote character, or {@link TupleTextInputFormat#NO_QUOTE_CHARACTER}. By default {@code "}.
   */
  public TextInputBuilder quote(char quote) {
    return option(
        TextOptions.QUOTE,
        quote == TupleTextInputFormat.NO_QUOTE_CHARACTER ? NONE : String.valueOf(quote));
  }

  /** Lets either {@code "} or {@code '} quote a field. */
  public TextInputBuilder bothQuotes() {
    return option(TextOptions.QUOTE, "both");
  }

  /** The escape character. The default is {@link TupleTextInputFormat#NO_ESCAPE_CHARACTER}. */
  public TextInputBuilder escape(char escape) {
    return option(
        TextOptions.ESCAPE,
        escape == TupleTextInputFormat.NO_ESCAPE_CHARACTER ? NONE : String.valueOf(escape));
  }

  /** Whether every unquoted value is null. By default not. */
  public TextInputBuilder strictQuotes(boolean strict) {
    return flag(TextOptions.STRICT_QUOTES, strict);
  }

  /** What is null when it is not quoted, beside the empty field. */
  @Override
  public TextInputBuilder nullStrings(String... strings) {
    return super.nullStrings(strings);
  }

  /** Whether each file names its columns in a header. By default it does. */
  public TextInputBuilder header(boolean header) {
    return flag(TextOptions.NO_HEADER, !header);
  }

  /** How many records to skip in every file, before its header. Blank lines count. */
  public TextInputBuilder skip(int records) {
    return option(TextOptions.SKIP, String.valueOf(records));
  }

  /** Skips the lines that start with this. */
  public TextInputBuilder comment(String prefix) {
    return option(CellOptions.COMMENT, prefix);
  }

  /** Whether blanks are dropped on both sides of a field, outside its quotes. By default not. */
  public TextInputBuilder trim(boolean trim) {
    return flag(TextOptions.TRIM, trim);
  }

  /** Whether blanks are dropped before a field. By default not. */
  public TextInputBuilder trimLeading(boolean trim) {
    return flag(TextOptions.TRIM_LEADING, trim);
  }

  /** Whether blanks are dropped after a field. By default not. */
  public TextInputBuilder trimTrailing(boolean trim) {
    return flag(TextOptions.TRIM_TRAILING, trim);
  }

  /** The default is UTF-8. */
  @Override
  public TextInputBuilder charset(Charset charset) {
    return super.charset(charset);
  }

  /** Patterns of {@link DateTimeFormatter}, which are tried in order before ISO 8601. */
  public TextInputBuilder dateFormats(String... patterns) {
    return listOption(CellOptions.DATE_FORMAT.name(), List.of(patterns));
  }

  /** Whether fractions follow a comma or a point. By default a point, or either in a ; file. */
  public TextInputBuilder decimalComma(boolean comma) {
    return flag(CellOptions.DECIMAL_COMMA, comma);
  }

  /** Reads fixed-width fields, given each one's first and last character from 0. */
  public TextInputBuilder positions(int... firstAndLast) {
    if (firstAndLast.length == 0 || firstAndLast.length % 2 != 0) {
      throw new UsageException(
          "Positions come in pairs, each a field's first and last character: "
              + Arrays.toString(firstAndLast));
    }
    StringJoiner ranges = new StringJoiner(",");
    for (int i = 0; i < firstAndLast.length; i += 2) {
      ranges.add(firstAndLast[i] + "-" + firstAndLast[i + 1]);
    }
    return format("fixed").option(TextOptions.POSITIONS, ranges.toString());
  }

  /**
   * Reads mixed records, such as {@code 4,';',2,*}: each field has a width, ends at a quoted
   * delimiter, or as a last star takes the rest of the record.
   */
  public TextInputBuilder layout(String layout) {
    return format("fixed").option(TextOptions.LAYOUT, layout);
  }

  /** The characters in each fixed-width record, if records have no line ends. */
  public TextInputBuilder recordLength(int characters) {
    return option(TextOptions.RECORD_LENGTH, String.valueOf(characters));
  }

  /** The default is {@link TextParser#AUTO}. */
  public TextInputBuilder parser(TextParser parser) {
    return option(TextOptions.PARSER, parser.name().toLowerCase(Locale.ROOT));
  }

  private TextInputBuilder flag(Option<Boolean> flag, boolean value) {
    return option(flag, String.valueOf(value));
  }
}
