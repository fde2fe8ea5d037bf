package dev.inlay.output.ecsv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.inlay.error.DataException;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.internal.value.ValueText;
import dev.inlay.output.internal.AstropyYaml;
import dev.inlay.output.internal.RowWriter;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes ECSV 1.0 with blanks between the fields. Closing it closes the stream. */
final class EcsvRowWriter implements RowWriter {
  private final Writer out;
  private final boolean[] isArray;

  EcsvRowWriter(OutputStream stream, Schema schema) throws IOException {
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    out.write(
        "# %ECSV 1.0\n# ---\n# "
            + String.join("\n# ", AstropyYaml.columns(schema))
            + "\n# schema: astropy-2.0\n");
    out.write(
        schema.names().stream()
            .map(EcsvRowWriter::quoted)
            .collect(Collectors.joining(" ", "", "\n")));
    isArray = new boolean[schema.size()];
    IntStream.range(0, schema.size())
        .forEach(at -> isArray[at] = AstropyYaml.isArray(schema.column(at)));
  }

  @Override
  public void write(Tuple row) throws IOException {
    StringJoiner line = new StringJoiner(" ", "", "\n");
    for (int at = 0; at < row.size(); at++) {
      Column column = row.column(at);
      Kind kind = column.type().kind();
      if (row.isNull(at)) {
        line.add("\"\"");
      } else if (isArray[at]) {
        if (!column.shape().isEmpty() && !ColumnNotes.hasShape(row, at, column.shape())) {
          throw new DataException(
              "Column \"%s\" has an array that is not of its shape %s, which ECSV cannot hold. Export it as FITS."
                  .formatted(column.name(), column.shape()));
        }
        line.add(quoted(array(row, at)));
      } else if (kind == Kind.BOOLEAN) {
        line.add(row.getBoolean(at) ? "True" : "False");
      } else {
        line.add(kind.isNumber() ? ValueText.of(row, at) : quoted(ValueText.of(row, at)));
      }
    }
    out.write(line.toString());
  }

  /** JSON as Python writes it, where NaN is no string. */
  private static String array(Values from, int at) {
    Type type = from.column(at).type();
    if (from.isNull(at)) {
      return "null";
    }
    if (type.kind() == Kind.LIST) {
      ValueList list = from.getList(at);
      return IntStream.range(0, list.size())
          .mapToObj(i -> array(list, i))
          .collect(Collectors.joining(",", "[", "]"));
    }
    String text = ValueText.of(from, at);
    boolean bare =
        type.kind() == Kind.BOOLEAN
            || (type.kind().isNumber()
                && (type.kind() != Kind.DECIMAL || AstropyYaml.fitsDouble(type)));
    return bare
        ? text
        : '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
