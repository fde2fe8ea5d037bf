package dev.inlay.input.described.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.LineTokenizer;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.arrow.flatbuf.Field;

/**
 * IPAC tables: keywords and comments, then up to four lines between bars with names, types, units
 * and nulls.
 */
public final class IpacFormat extends DescribedFormat {
  private static final int MOST_HEADER_LINES = 100_000;

  @Override
  public String name() {
    return "ipac";
  }

  /** The extension .tbl does not tell, since TPC-H's delimited files have it too. */
  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.matchLines(
        firstBytes,
        "\\s*+(\\\\( |\\n|[\\w.-]+ *=)[^\\n]*\\n?\\s*[\\\\|]|\\|[^\\n]*\\| *\\n(?i:\\|[ -]*(i|l|d|r|f|c|int|integer|long|double|real|float|char|date)[ -]*\\|)|\\|[^\\n]*\\| *\\n [^|\\n]*\\n)");
  }

  @Override
  Description describeColumns(InputFile file, ReadOptions options) throws IOException {
    List<String> bars = new ArrayList<>();
    long lines = 0;
    long headerLines = 0;
    try (RecordScanner scanner =
        new TextFile(file, options.configuration(), lines(options))
            .scanInMarkedCharset(LineTokenizer::new)) {
      TextFile.skipByteOrderMark(scanner);
      while (bars.size() < 4 && lines++ < MOST_HEADER_LINES && scanner.skipLine()) {
        String line = scanner.recordText().stripTrailing();
        if (line.startsWith("|")) {
          bars.add(line);
          headerLines = lines;
        } else if (!line.isEmpty() && !(bars.isEmpty() && line.startsWith("\\"))) {
          break;
        }
      }
    }
    if (bars.isEmpty() || bars.get(0).length() < 2 || !bars.get(0).endsWith("|")) {
      throw new DataException("It is no IPAC table: it has no line of names between bars.");
    }
    return new Description(fields(bars), headerLines);
  }

  private static List<Field> fields(List<String> bars) throws DataException {
    List<List<String>> cells =
        bars.stream().map(line -> List.of(line.substring(1).split("\\|", -1))).toList();
    int count = cells.get(0).size() - 1;
    if (count > Fields.MOST || cells.stream().anyMatch(line -> line.size() != count + 1)) {
      throw new DataException(
          "The lines of the IPAC header differ in their number of bars, or have over "
              + Fields.MOST
              + ".");
    }
    List<Field> fields = new ArrayList<>();
    int bar = 0;
    for (int at = 0; at < count; at++) {
      String name = cells.get(0).get(at);
      Column column =
          Column.of(
                  undashed(name), type(cells.size() > 1 ? undashed(cells.get(1).get(at)) : "char"))
              .withUnit(cells.size() > 2 ? undashed(cells.get(2).get(at)) : "");
      // Nothing should stand under a bar. What does is not dropped.
      int width = name.codePointCount(0, name.length()) + 1;
      fields.add(
          new Field(
              column,
              bar,
              at == count - 1 ? Integer.MAX_VALUE / 2 : width,
              cells.size() > 3 ? cells.get(3).get(at).strip() : "null"));
      bar += width;
    }
    return fields;
  }

  /** Old tables pad their header with dashes. */
  private static String undashed(String cell) {
    return cell.replaceAll("^[ -]++|(?<![ -])[ -]++$", "");
  }

  /** A type may be cut short to any length. */
  private static Type type(String word) throws DataException {
    for (Map.Entry<String, Type> type :
        List.of(
            Map.entry("char", Type.STRING),
            Map.entry("integer", Type.LONG),
            Map.entry("long", Type.LONG),
            Map.entry("double", Type.DOUBLE),
            Map.entry("real", Type.DOUBLE),
            Map.entry("float", Type.DOUBLE),
            Map.entry("date", Type.STRING))) {
      if (type.getKey().startsWith(word.toLowerCase(Locale.ROOT))) {
        return type.getValue();
      }
    }
    throw new DataException(
        "The IPAC header has the type "
            + Excerpt.of(word)
            + ", which is none of int, long, double, real, char and date.");
  }
}
