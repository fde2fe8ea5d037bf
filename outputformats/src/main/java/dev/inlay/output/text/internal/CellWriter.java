package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.value.DumpValues;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;

/** Turns one value or name after another into a cell of a dialect. */
final class CellWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  /** A reader that detects the separator looks hardest at the header. */
  private static final String USUAL_SEPARATORS = ",;|\t";

  /** All that a number, a date or a timestamp is spelled with. */
  private static final String NUMERALS = "0123456789+-.:ETZNaInfity";

  private final Schema schema;
  private final TextDialect dialect;
  private final CellEncoder encoder;
  private final byte[] nullText;
  private final boolean[] isText;

  /** The columns whose values hold nothing to quote or escape, and cannot be taken for null. */
  private final boolean[] isBare;

  private final Speller.Spelling[] spellings;
  private final ByteSink cell = new ByteSink();
  private boolean opensFile = true;

  CellWriter(Schema schema, TextDialect dialect) {
    this.schema = schema;
    this.dialect = dialect;
    encoder = new CellEncoder(dialect, schema.size() == 1 ? USUAL_SEPARATORS : "");
    nullText = dialect.nullText().getBytes(UTF_8);
    isText = new boolean[schema.size()];
    isBare = new boolean[schema.size()];
    boolean bareNumerals =
        encoder.leavesAlone(NUMERALS)
            && (nullText.length == 0
                || dialect.nullText().chars().anyMatch(c -> NUMERALS.indexOf(c) < 0));
    spellings = new Speller.Spelling[schema.size()];
    Speller speller = new Speller();
    for (int i = 0; i < isText.length; i++) {
      Kind kind = schema.column(i).type().kind();
      isText[i] = kind.isText();
      isBare[i] =
          bareNumerals
              && !isRespelled(kind)
              && (kind.isNumber()
                  || kind == Kind.DATE
                  || kind == Kind.TIMESTAMP
                  || kind == Kind.TIMESTAMPTZ);
      spellings[i] = speller.of(schema.column(i).type());
    }
  }

  private boolean isRespelled(Kind kind) {
    return dialect.dump() != null && DumpValues.differs(dialect.dump(), kind);
  }

  private byte[] respelled(DumpDialect dump, Tuple row, int at) throws DataException {
    try {
      return DumpValues.bytes(dump, row, at);
    } catch (DataException e) {
      throw new DataException(
          "Column \"%s\": %s".formatted(schema.column(at).name(), e.getMessage()), e);
    }
  }

  boolean isBare(int column) {
    return isBare[column];
  }

  /** Whether a column's text, which has slack after it, is surely its own cell. */
  boolean leavesAlone(byte[] text, int from, int to) {
    return !opensFile
        && encoder.leavesAlone(text, from, to)
        && !(dialect.guardFormulas() && isFormula(text, from, to));
  }

  void writeName(int column, ByteSink out) throws DataException {
    byte[] name = schema.column(column).name().getBytes(UTF_8);
    writeText(new CellEncoder(dialect, USUAL_SEPARATORS), column, name, 0, name.length, out);
    opensFile = false;
  }

  void writeValue(Tuple row, int at, ByteSink out) throws DataException {
    if (row.isNull(at)) {
      writeNull(out);
    } else if (dialect.dump() != null && isRespelled(schema.column(at).type().kind())) {
      byte[] value = respelled(dialect.dump(), row, at);
      encode(encoder, at, value, 0, value.length, out);
    } else if (isText[at]) {
      writeText(encoder, at, row.bytesArray(at), row.bytesOffset(at), row.bytesLength(at), out);
    } else if (isBare[at]) {
      spellings[at].spell(row, at, out);
    } else {
      cell.clear();
      spellings[at].spell(row, at, cell);
      encode(encoder, at, cell.array(), 0, cell.size(), out);
    }
    opensFile = false;
  }

  void writeNull(ByteSink out) throws DataException {
    if (isText.length > 1 || !dialect.nullText().isBlank()) {
      out.put(nullText, 0, nullText.length);
    } else if (!hasEmptyValue(schema.column(0).type().kind())
        && dialect.quoteMode() != QuoteMode.NEVER) {
      // Readers skip a blank line, and take an empty value of such a type for null.
      encode(encoder, 0, nullText, 0, 0, out);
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

  private void writeText(
      CellEncoder with, int column, byte[] text, int from, int length, ByteSink out)
      throws DataException {
    if (dialect.guardFormulas() && isFormula(text, from, from + length)) {
      cell.clear();
      cell.put('\'');
      cell.put(text, from, length);
      encode(with, column, cell.array(), 0, cell.size(), out);
    } else {
      encode(with, column, text, from, length, out);
    }
  }

  private static boolean isFormula(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] == ' ') {
      at++;
    }
    return at < to && FORMULA_STARTS.indexOf(text[at]) >= 0;
  }

  private void encode(CellEncoder with, int column, byte[] text, int from, int length, ByteSink out)
      throws DataException {
    String problem =
        with.encode(
            text,
            from,
            from + length,
            opensFile || (column == 0 && CellEncoder.startsAsDebris(text, from, from + length)),
            isText.length == 1,
            out);
    if (problem != null && dialect.isVerbatim()) {
      throw new DataException(
          "Column \"%s\" has a value that %s. Set TupleTextOutputFormat.Builder.escape() to a backslash, and in Hive declare the table ESCAPED BY it."
              .formatted(schema.column(column).name(), problem));
    }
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
}
