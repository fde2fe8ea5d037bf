package dev.inlay.input.json.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.infer.SamplePlaces;
import dev.inlay.input.internal.lines.RecordRowReader;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InferringFormat.Inference;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.input.spi.text.LineFormat;
import dev.inlay.input.spi.text.LineReader;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A JSON object on each line. */
public final class JsonLinesFormat implements LineFormat, InferringFormat {
  private static final String SHAPE = "json-shape";

  /** About what a name and its value take. */
  private static final int BYTES_A_VALUE = 16;

  @Override
  public String name() {
    return "jsonl";
  }

  @Override
  public List<String> extensions() {
    return List.of("jsonl", "ndjson");
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    // The first line is an object, is too long to tell, or is cut above whole ones.
    return FirstBytes.matchLines(
        firstBytes,
        "\\s*+\\{[ \\t]*\"[^\"\\n]*\"[ \\t]*:[^\\n]*(\\}[ \\t]*\\n\\s*+(\\{|$)|\\z|\\n\\{\"[^\\n]*\\}\\n\\{\")");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        SharedOptions.CHARSET,
        CellOptions.COMMENT,
        CellOptions.NULL,
        CellOptions.DATE_FORMAT,
        CellOptions.FIRST_YEAR,
        CellOptions.THOUSANDS);
  }

  @Override
  public Inference infer(List<InputFile> files, ReadOptions options) throws IOException {
    Survey survey = new Survey(options);
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isEmpty()) {
      SamplePlaces.visit(
          files,
          (part, values) -> {
            try (LineReader lines = LineReader.open(part, options.forSampling())) {
              return survey.read(lines, (long) values * BYTES_A_VALUE)
                  && splitting(part.file(), options) == Splitting.ROWS;
            }
          });
    }
    if (survey.rows.members().isEmpty() && declared.isEmpty()) {
      throw new DataException(
          files.get(0) + " has no good record, so its columns are unknown." + survey.whyEmpty());
    }
    // Lines have the schema's own names, so no file of another format is renamed beside them.
    return settle(
        survey.rows,
        declared
            .map(schema -> new FirstHeader(files.get(0).toString(), schema.names()).noteIn(options))
            .orElse(options));
  }

  private static Inference settle(Shape rows, ReadOptions options) throws DataException {
    Survey.requireSmall(rows);
    ReadOptions noted = options.withNotes(options.notes().with(SHAPE, rows.encode(false)));
    JsonColumns columns = new JsonColumns(rows, options);
    List<String> warnings = new ArrayList<>(CellOptions.warnings(options));
    warnings.addAll(columns.doubts());
    if (!CellOptions.spelling(options).thousands().equals(Survey.spelling(options).thousands())) {
      warnings.add(
          "JSON's numbers have decimal points, so this TextInputBuilder.thousands() has no effect on JSON Lines.");
    }
    return new Inference(columns.schema(), noted, warnings);
  }

  @Override
  public Inference revise(Inference earlier, List<InputFile> files, List<String> findings)
      throws IOException {
    String settled = earlier.options().notes().get(SHAPE).orElseThrow();
    Shape rows = Shape.decode(settled);
    findings.forEach(finding -> rows.mergeRow(Shape.decode(finding)));
    Inference wider = settle(rows, earlier.options());
    List<String> warnings = new ArrayList<>(wider.warnings());
    warnings.removeAll(settle(Shape.decode(settled), earlier.options()).warnings());
    for (Column column : wider.schema().columns()) {
      if (!earlier.schema().names().contains(column.name())) {
        warnings.add("Column \"" + column.name() + "\" was added, for values past the sample.");
      } else if (!earlier.schema().column(column.name()).equals(column)) {
        warnings.add(
            "Column \"%s\" was widened to %s, for values past the sample."
                .formatted(column.name(), column.type()));
      }
    }
    return new Inference(wider.schema(), wider.options(), warnings);
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    Optional<String> settled = options.notes().get(SHAPE);
    if (settled.isEmpty()) {
      return open(part, columns, infer(List.of(part.file()), options).options());
    }
    LineDecoder decoder = new LineDecoder(part.file(), settled.get(), columns, options);
    return new JsonRowReader(
        (RecordRowReader) LineReader.open(part, options).rows(decoder), decoder);
  }
}
