package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a header and rows as delimited UTF-8. Closing it closes the stream. */
public final class TextRowWriter implements RowWriter, Flushable {
  private static final int BUFFER = 1 << 16;
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  /** A reader that detects the separator looks hardest at the header. */
  private static final String USUAL_SEPARATORS = ",;|\t";

  /** All that a number, a date or a timestamp is spelled with. */
  private static final String NUMERALS = "0123456789+-.:ETZNaInfity";

  private final OutputStream out;
  private final Schema schema;
  private final TextDialect dialect;
  private final CellEncoder encoder;
  private final byte[] separator;
  private final byte[] nullText;
  private final boolean[] isText;

  /** The columns whose values hold nothing to quote or escape. */
  private final boolean[] isBare;

  private final Speller.Spelling[] spellings;
  private final ByteSink lines = new ByteSink(2 * BUFFER);
  private final ByteSink cell = new ByteSink();
  private boolean opensFile = true;

  public TextRowWriter(OutputStream out, Schema schema, TextDialect dialect) throws IOException {
    this.out = out;
    this.schema = schema;
    this.dialect = dialect;
    encoder = new CellEncoder(dialect, schema.size() == 1 ? USUAL_SEPARATORS : "");
    separator = dialect.separator().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    isText = new boolean[schema.size()];
    isBare = new boolean[schema.size()];
    boolean bareNumerals = encoder.leavesAlone(NUMERALS);
    spellings = new Speller.Spelling[schema.size()];
    Speller speller = new Speller();
    for (int i = 0; i < isText.length; i++) {
      Kind kind = schema.column(i).type().kind();
      isText[i] = kind.isText();
      isBare[i] =
          bareNumerals
              && (kind.isNumber()
                  || kind == Kind.DATE
                  || kind == Kind.TIMESTAMP
                  || kind == Kind.TIMESTAMPTZ);
      spellings[i] = speller.of(schema.column(i).type());
    }
    if (dialect.header()) {
      writeHeader();
    }
  }

  /** A row that the dialect cannot hold is a {@link DataException}, and leaves no part behind. */
  @Override
  public void write(Tuple row) throws IOException {
    int start = lines.size();
    try {
      for (int i = 0; i < isText.length; i++) {
        writeValue(row, i);
        endCell(i);
      }
    } catch (DataException e) {
      lines.setSize(start);
      throw e;
    }
    if (lines.size() >= BUFFER) {
      Footprint.claimRow(Claims.Use.PAGE, lines.size(), 3);
      drain();
    }
  }

  @Override
  public void flush() throws IOException {
    drain();
    out.flush();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      drain();
    }
  }

  private void drain() throws IOException {
    int size = lines.size();
    lines.clear();
    if (size > 0) {
      out.write(lines.array(), 0, size);
    }
  }

  private void writeHeader() throws DataException {
    CellEncoder names = new CellEncoder(dialect, USUAL_SEPARATORS);
    for (int i = 0; i < isText.length; i++) {
      byte[] name = schema.column(i).name().getBytes(UTF_8);
      writeText(names, i, name, 0, name.length);
      endCell(i);
    }
  }

  private void writeValue(Tuple row, int at) throws DataException {
    if (row.isNull(at)) {
      writeNull();
    } else if (isText[at]) {
      writeText(encoder, at, row.bytesArray(at), row.bytesOffset(at), row.bytesLength(at));
    } else if (!isBare[at] || !writeBare(row, at)) {
      cell.clear();
      spellings[at].spell(row, at, cell);
      encode(encoder, at, cell.array(), 0, cell.size());
    }
  }

  /** False, with nothing written, if the value would read back as null. */
  private boolean writeBare(Tuple row, int at) {
    int start = lines.size();
    spellings[at].spell(row, at, lines);
    if (encoder.isNull(lines.array(), start, lines.size())) {
      lines.setSize(start);
    }
    return lines.size() > start;
  }

  private void writeNull() throws DataException {
    if (isText.length > 1 || !dialect.nullText().isBlank()) {
      lines.put(nullText, 0, nullText.length);
    } else if (!hasEmptyValue(schema.column(0).type().kind())
        && dialect.quoteMode() != QuoteMode.NEVER) {
      // Readers skip a blank line, and take an empty value of such a type for null.
      encode(encoder, 0, nullText, 0, 0);
    } else {
      throw new DataException(
          ("Column \"%s\" is the only one and has a null, which would be a blank line that readers"
                  + " skip. Give it a spelling, as with TupleTextOutputFormat.Builder.nullString() '\\N' (%s).")
              .formatted(schema.column(0).name(), TextDialect.NULL));
    }
  }

  private static boolean hasEmptyValue(Kind kind) {
    return kind.isText() || kind == Kind.BYTES;
  }

  private void writeText(CellEncoder with, int column, byte[] text, int from, int length)
      throws DataException {
    if (dialect.guardFormulas() && isFormula(text, from, from + length)) {
      cell.clear();
      cell.put('\'');
      cell.put(text, from, length);
      encode(with, column, cell.array(), 0, cell.size());
    } else {
      encode(with, column, text, from, length);
    }
  }

  private static boolean isFormula(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] == ' ') {
      at++;
    }
    return at < to && FORMULA_STARTS.indexOf(text[at]) >= 0;
  }

  private void encode(CellEncoder with, int column, byte[] text, int from, int length)
      throws DataException {
    String problem = with.encode(text, from, from + length, opensFile, isText.length == 1, lines);
    if (problem != null) {
      throw new DataException(
          ("Column \"%s\" has \"%.60s\", which cannot be written without quotes: it %s. Allow"
                  + " quotes with TupleTextOutputFormat.Builder.quoteMode(NEEDED) (%s).")
              .formatted(
                  schema.column(column).name(),
                  new String(text, from, length, UTF_8).replace("\r", "\\r").replace("\n", "\\n"),
                  problem,
                  TextDialect.QUOTE_MODE));
    }
  }

  private void endCell(int column) {
    opensFile = false;
    if (column == isText.length - 1) {
      lines.put('\n');
    } else if (separator.length == 1) {
      lines.put(separator[0]);
    } else {
      lines.put(separator, 0, separator.length);
    }
  }
}
