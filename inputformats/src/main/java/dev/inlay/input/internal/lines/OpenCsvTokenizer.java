package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.opencsv.CSVParser;
import com.opencsv.CSVParserBuilder;
import com.opencsv.enums.CSVReaderNullFieldIndicator;
import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts records with opencsv, which takes quotes in the middle of a field as other programs do. It
 * makes strings, and its quotes cannot be followed from the middle of a file.
 */
public final class OpenCsvTokenizer extends Tokenizer {
  private final CSVParserBuilder parsers;
  private final Dialect dialect;
  private final ByteSink values = new ByteSink();
  private final byte[] separator;
  private CSVParser parser;

  public OpenCsvTokenizer(Dialect dialect, Lines lines) {
    super(lines);
    this.dialect = dialect;
    separator = lines.encode(dialect.separator());
    require(separator.length == 1, "a separator of more than one byte");
    require(dialect.quotes().length() <= 1, "TextInputBuilder.bothQuotes()");
    require(dialect.escaping() == Escaping.SPECIALS, "TextInputBuilder.dialect()");
    require(!dialect.mergeSeparators(), "TextInputBuilder.mergeSeparators()");
    require(lines.endAtLineBreaks(), "TextInputBuilder.recordSeparator()");
    parsers =
        new CSVParserBuilder()
            .withSeparator(character(dialect.separator()))
            .withQuoteChar(dialect.quotes().isEmpty() ? '\uFFFE' : character(dialect.quotes()))
            .withEscapeChar(dialect.escape().isEmpty() ? '\uFFFF' : character(dialect.escape()))
            .withFieldAsNull(CSVReaderNullFieldIndicator.EMPTY_SEPARATORS);
    parser = parsers.build();
  }

  /** Refuses what opencsv cannot do. */
  public static void require(boolean served, String feature) {
    if (!served) {
      throw new UsageException(
          "TextInputBuilder.parser(ROBUST) cannot serve here, because opencsv does not support "
              + feature
              + ". Use TextInputBuilder.parser(AUTO).");
    }
  }

  /** The parser sees each byte as a character, so that bad bytes are still there to be judged. */
  private char character(String text) {
    return (char) (lines.encode(text)[0] & 0xFF);
  }

  @Override
  int cut(byte[] bytes, int start, int limit, boolean last, Fields fields) {
    if (parser.isPending()) {
      parser = parsers.build();
    }
    List<@Nullable String> cells = new ArrayList<>();
    fields.clear(bytes);
    int at = start;
    while (true) {
      int end = lines.findEnd(bytes, at, limit);
      if (!last && limit - end < lines.lookahead()) {
        return NEEDS_MORE;
      }
      parse(new String(bytes, at, end - at, ISO_8859_1), cells);
      if (!parser.isPending()) {
        store(cells, fields);
        return end;
      }
      fields.count = cells.size();
      fields.fail(Fields.Fault.UNCLOSED_QUOTE, 0);
      if (end == limit) {
        fields.count = 0;
        int lineEnd = lines.findEnd(bytes, start, limit);
        fields.add(start, lineEnd, 0);
        return lineEnd;
      }
      at = end + lines.endLength(bytes, end, limit);
    }
  }

  private void parse(String line, List<@Nullable String> cells) {
    try {
      Collections.addAll(cells, parser.parseLineMulti(line));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void store(List<@Nullable String> cells, Fields fields) {
    values.clear();
    fields.clear(
        values.reserve(cells.stream().mapToInt(cell -> cell == null ? 0 : cell.length()).sum()));
    for (String cell : cells) {
      byte[] value = cell == null ? new byte[0] : cell.getBytes(ISO_8859_1);
      int from = 0;
      int to = value.length;
      while (dialect.trimLeading() && from < to && Words.isBlank(value[from])) {
        from++;
      }
      while (dialect.trimTrailing() && to > from && Words.isBlank(value[to - 1])) {
        to--;
      }
      // Only a line break or an empty string tells of quotes: a bare empty field gives null.
      boolean quoted = cell != null && (cell.isEmpty() || cell.indexOf('\n') >= 0);
      fields.add(values.size() + from, values.size() + to, quoted ? Fields.QUOTED : 0);
      values.put(value, 0, value.length);
    }
  }

  @Override
  byte[] separator() {
    return separator;
  }

  @Override
  public boolean canSplit() {
    return false;
  }
}
