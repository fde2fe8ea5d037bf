package dev.inlay.input.spi.text;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.infer.SamplePlaces;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A format whose lines hold named values as text. It only cuts a line into cells. Inlay finds the
 * columns, and infers, parses and widens their types as it does for CSV.
 *
 * <pre>{@code
 * final class PairsFormat extends CellFormat {
 *   public String name() {
 *     return "pairs";
 *   }
 *
 *   protected Cutter cutter(ReadOptions options) {
 *     return (line, cells) -> {
 *       for (String pair : line.text().split(" ")) {
 *         String[] sides = pair.split("=", 2);
 *         cells.add(sides[0], sides.length == 2 ? sides[1] : "true");
 *       }
 *       return true;
 *     };
 *   }
 * }
 * }</pre>
 *
 * <p>The columns are the names in the order that they are first met. An import that meets a new
 * name past the sample runs again with that column too.
 */
public abstract class CellFormat implements LineFormat, InferringFormat {
  /** Cuts lines into cells. It serves one thread. */
  @FunctionalInterface
  public interface Cutter {
    /**
     * Adds every cell of a line, whichever columns are wanted.
     *
     * @return false if the line holds no row
     * @throws BadRecordException if the line is wrong
     */
    boolean cut(LineReader line, Cells cells) throws IOException;
  }

  /** A cutter for one part of a file. */
  protected abstract Cutter cutter(ReadOptions options);

  /** The options for lines and for values. A format that has more lists these too. */
  @Override
  public List<Option<?>> options() {
    return List.of(
        SharedOptions.CHARSET,
        CellOptions.COMMENT,
        CellOptions.NULL,
        CellOptions.DATE_FORMAT,
        CellOptions.DECIMAL_COMMA,
        CellOptions.THOUSANDS,
        CellOptions.FIRST_YEAR);
  }

  @Override
  public final Inference infer(List<InputFile> files, ReadOptions options) throws IOException {
    CellSurvey survey = new CellSurvey(options);
    SamplePlaces.visit(
        files,
        (part, values) -> {
          try (LineReader lines = LineReader.open(part, options.forSampling())) {
            return survey.sample(lines, new Cells(cutter(options)), values)
                && splitting(part.file(), options) == Splitting.ROWS;
          }
        });
    List<String> warnings = new ArrayList<>(CellOptions.warnings(options));
    SettledColumns settled = survey.settle(warnings);
    if (settled.columns().isEmpty()) {
      throw new DataException(
          files.get(0)
              + " has no good record, so its columns are unknown. Declare them with "
              + SharedOptions.SCHEMA
              + ".");
    }
    return settled.inference(withFirstHeader(files.get(0), options), warnings);
  }

  /** Lines have the schema's own names, so no file of another format is renamed beside them. */
  private static ReadOptions withFirstHeader(InputFile first, ReadOptions options) {
    return options
        .find(SharedOptions.SCHEMA)
        .map(declared -> new FirstHeader(first.toString(), declared.names()).noteIn(options))
        .orElse(options);
  }

  @Override
  public final Inference revise(Inference earlier, List<InputFile> files, List<String> findings)
      throws IOException {
    List<String> warnings = new ArrayList<>();
    SettledColumns widened =
        SettledColumns.from(earlier.options())
            .orElseThrow()
            .widen(findings.stream().filter(one -> !CellSurvey.wrote(one)).toList(), warnings);
    return CellSurvey.addColumns(widened, findings, warnings)
        .inference(earlier.options(), warnings);
  }

  @Override
  public final RowReader open(FilePart part, Schema columns, ReadOptions options)
      throws IOException {
    Optional<SettledColumns> settled = SettledColumns.from(options);
    return settled.isEmpty()
        ? open(part, columns, infer(List.of(part.file()), options).options())
        : new CellDecoder(part, new Cells(cutter(options)), settled.get(), columns, options).open();
  }
}
