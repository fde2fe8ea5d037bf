package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;

/** Prints rows to standard output. A column's type may widen from one row to the next. */
interface RowPrinter extends Closeable {
  enum Style {
    TABLE,
    CSV,
    JSONL
  }

  void print(Tuple row) throws IOException;

  static RowPrinter of(Style style, Schema schema, Console console) throws IOException {
    return switch (style) {
      case TABLE -> new AsTable(schema, console);
      case CSV -> new CsvPrinter(schema, console);
      case JSONL -> new AsJsonLines(console.out());
    };
  }

  /** For people. */
  final class AsTable implements RowPrinter {
    private final AlignedColumns table;

    AsTable(Schema schema, Console console) {
      table = new AlignedColumns(console, schema.columns().stream().map(AsTable::heading).toList());
    }

    private static AlignedColumns.Heading heading(Column column) {
      Kind kind = column.type().kind();
      return new AlignedColumns.Heading(
          column.name(),
          kind.isInteger() || kind == Kind.FLOAT || kind == Kind.DOUBLE || kind == Kind.DECIMAL);
    }

    @Override
    public void print(Tuple row) throws IOException {
      table.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> row.isNull(i) ? "null" : ValueText.of(row, i))
              .toList());
    }

    @Override
    public void close() throws IOException {
      table.flush();
    }
  }

  /** An object a line. */
  final class AsJsonLines implements RowPrinter {
    private final JsonGenerator json;

    AsJsonLines(OutputStream out) throws IOException {
      json = ValueText.jsonGenerator(out).setRootValueSeparator(null);
    }

    @Override
    public void print(Tuple row) throws IOException {
      ValueText.writeJson(row, json);
      json.writeRaw('\n');
    }

    @Override
    public void close() throws IOException {
      json.close();
    }
  }
}
