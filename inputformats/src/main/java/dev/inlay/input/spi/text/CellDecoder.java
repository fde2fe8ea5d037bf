package dev.inlay.input.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.cells.RecordShape;
import dev.inlay.input.internal.cells.RowDecoder;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.infer.Findings;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.internal.infer.WideningReader;
import dev.inlay.input.internal.lines.LineTokenizer;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts a line's cells in the order of the settled columns, and parses them as CSV's fields are. */
final class CellDecoder implements LineReader.Decoder {
  private final FilePart part;
  private final Cells cells;
  private final SettledColumns settled;
  private final ReadOptions options;
  private final Findings findings;
  private final RowDecoder decoder;
  private final Map<String, Integer> columnByName = new HashMap<>();
  private final int[] cellOfColumn;
  private final boolean ignoresOtherNames;

  CellDecoder(
      FilePart part, Cells cells, SettledColumns settled, Schema wanted, ReadOptions options) {
    this.part = part;
    this.cells = cells;
    this.settled = settled;
    this.options = options;
    findings = new Findings(settled.evidence());
    List<String> names = settled.schema().names();
    names.forEach(name -> columnByName.put(name, columnByName.size()));
    cellOfColumn = new int[names.size()];
    ignoresOtherNames =
        !options.get(SharedOptions.COLUMNS).isEmpty()
            || !options.get(SharedOptions.FIELDS).isEmpty();
    List<TextColumn> columns =
        settled.textColumns(
            wanted,
            IntStream.range(0, names.size()).toArray(),
            CellOptions.spelling(options),
            findings);
    Lines utf8 = LineReader.lines(options).withCharset(UTF_8);
    decoder =
        new RowDecoder(
            new LineTokenizer(utf8),
            new RecordShape(names, names.size(), names.size(), utf8.encoding()),
            new Nulls(options.get(CellOptions.NULL), false),
            columns);
  }

  RowReader open() throws IOException {
    LineReader lines = LineReader.open(part, options);
    return new WideningReader(
        part.file(), lines.records, lines.rows(this), findings, settled, () -> {});
  }

  @Override
  public boolean decode(LineReader line, Tuple row) throws IOException {
    if (!cells.cut(line)) {
      return false;
    }
    Arrays.fill(cellOfColumn, -1);
    List<String> names = cells.fields().names();
    for (int cell = 0; cell < names.size(); cell++) {
      Integer column = columnByName.get(names.get(cell));
      if (column == null) {
        if (!ignoresOtherNames) {
          throw newName(line, cell, names.get(cell));
        }
      } else if (cellOfColumn[column] >= 0) {
        throw new BadRecordException(
            cell + 1, "The line has two values for " + Excerpt.of(names.get(cell)) + ".");
      } else {
        cellOfColumn[column] = cell;
      }
    }
    decoder.decode(cells.fields().arrange(cellOfColumn), row);
    return true;
  }

  private IOException newName(LineReader line, int cell, String name) throws IOException {
    if (options.find(SharedOptions.SCHEMA).isPresent()) {
      return new BadRecordException(
          cell + 1,
          "The line has %s, which the schema lacks. Choose the columns to read with %s."
              .formatted(Excerpt.of(name), SharedOptions.COLUMNS));
    }
    long mark = line.records.mark();
    // One more attempt should do, so gather all the names in the rest of the part.
    CellSurvey survey = new CellSurvey(options);
    survey.readRest(line, cells);
    return ReplanException.typesTooNarrow(
        part.file(),
        survey.finding(),
        "%s, %s: The sample had no column %s. Add it with inlay.input.types, or choose others with inlay.input.columns."
            .formatted(part.file(), line.records.location(mark), Excerpt.of(name)));
  }
}
