package dev.inlay.interop.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.output.text.internal.Speller;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.Text;

/**
 * Values between tabs, escaped as in PostgreSQL's text format. Quotes would not do, because
 * Streaming cuts at every line end and at the first tab.
 */
final class TsvCodec implements LineCodec {
  private static final String MEANT = "\t\n\r\\";
  private static final String ESCAPED = "tnr\\";
  private static final byte[] NULL = {'\\', 'N'};

  private final Speller.Spelling[] spellings;
  private final ValueParser[] parsers;
  private final ByteSink text = new ByteSink();
  private final ByteSink cell = new ByteSink();

  TsvCodec(Schema schema) {
    Speller speller = new Speller();
    List<Type> types = schema.columns().stream().map(Column::type).toList();
    spellings = types.stream().map(speller::of).toArray(Speller.Spelling[]::new);
    parsers =
        types.stream()
            .map(type -> ValueParsers.of(type, Spelling.STANDARD))
            .toArray(ValueParser[]::new);
  }

  @Override
  public void write(Tuple row, Text line) {
    text.clear();
    for (int i = 0; i < spellings.length; i++) {
      if (i > 0) {
        text.put('\t');
      }
      if (row.isNull(i)) {
        text.put(NULL, 0, NULL.length);
      } else if (row.column(i).type().kind().isText()) {
        escape(row.bytesArray(i), row.bytesOffset(i), row.bytesLength(i));
      } else {
        cell.clear();
        spellings[i].spell(row, i, cell);
        escape(cell.array(), 0, cell.size());
      }
    }
    line.set(text.array(), 0, text.size());
  }

  private void escape(byte[] bytes, int from, int length) {
    for (int at = from; at < from + length; at++) {
      int special = bytes[at] > '\r' && bytes[at] != '\\' ? -1 : MEANT.indexOf(bytes[at]);
      if (special >= 0) {
        text.put('\\');
      }
      text.put(special < 0 ? bytes[at] : ESCAPED.charAt(special));
    }
  }

  @Override
  public void read(Text key, Text value, Tuple row) throws DataException {
    text.clear();
    text.put(key.getBytes(), 0, key.getLength());
    if (value.getLength() > 0 || countValues() == parsers.length - 1) {
      text.put('\t');
      text.put(value.getBytes(), 0, value.getLength());
    }
    int count = countValues();
    if (count != parsers.length) {
      throw new DataException(
          "The schema has %d columns, and the line %d.".formatted(parsers.length, count));
    }
    byte[] bytes = text.array();
    for (int i = 0, from = 0; i < count; i++) {
      int to = Words.find(bytes, from, text.size(), (byte) '\t');
      if (Arrays.equals(bytes, from, to, NULL, 0, NULL.length)) {
        row.setNull(i);
      } else if (!parsers[i].parse(bytes, from, unescape(bytes, from, to), row, i)) {
        throw new DataException("A value does not fit %s.".formatted(row.column(i)));
      }
      from = to + 1;
    }
  }

  private int countValues() {
    int count = 1;
    for (int at = 0; at < text.size(); at++) {
      count += text.array()[at] == '\t' ? 1 : 0;
    }
    return count;
  }

  /** In place; returns the new end. A backslash before anything else stands for itself. */
  private static int unescape(byte[] bytes, int from, int to) {
    int end = from;
    int at = from;
    while (at < to) {
      int special = bytes[at] == '\\' && at + 1 < to ? ESCAPED.indexOf(bytes[at + 1]) : -1;
      bytes[end++] = special < 0 ? bytes[at] : (byte) MEANT.charAt(special);
      at += special < 0 ? 1 : 2;
    }
    return end;
  }
}
