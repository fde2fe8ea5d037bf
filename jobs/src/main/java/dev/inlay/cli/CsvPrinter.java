package dev.inlay.cli;

import dev.inlay.output.text.internal.TextDialect;
import dev.inlay.output.text.internal.TextRowWriter;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Prints a header and rows as RFC 4180 has them. */
final class CsvPrinter implements RowPrinter {
  private final Console console;
  private Schema schema;
  private TextRowWriter writer;
  private boolean warned;

  CsvPrinter(Schema schema, Console console) throws IOException {
    this.console = console;
    this.schema = schema;
    writer = new TextRowWriter(console.out(), schema, TextDialect.CSV);
  }

  @Override
  public void print(Tuple row) throws IOException {
    if (!row.schema().equals(schema)) {
      writer.flush();
      Configuration continued = new Configuration(false);
      continued.setBoolean(TextDialect.NO_HEADER, true);
      writer = new TextRowWriter(console.out(), row.schema(), TextDialect.from(continued));
    }
    schema = row.schema();
    Kind kind = row.size() == 0 ? Kind.NULL : row.column(0).type().kind();
    boolean blankLine = row.size() == 1 && row.isNull(0) && (kind.isText() || kind == Kind.BYTES);
    writer.write(blankLine ? emptyInPlaceOfNull() : row);
  }

  /** Readers skip a blank line, which would lose the row. */
  private Tuple emptyInPlaceOfNull() {
    if (!warned) {
      warned = true;
      console.warn("A null alone on its line is printed as \"\". --as jsonl tells the two apart.");
    }
    Tuple empty = new Tuple(schema);
    empty.setString(0, "");
    return empty;
  }

  @Override
  public void close() throws IOException {
    writer.flush();
  }
}
