package dev.inlay.input.spi.text;

import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.lines.LineTokenizer;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import java.util.List;

/**
 * A format that reads its parts with a {@link LineReader}. Its files are split as CSV is: plain
 * ones anywhere, bzip2 at its blocks, and other archives not at all.
 *
 * <pre>{@code
 * abstract class LogFormat implements LineFormat {
 *   public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
 *     int message = columns.find("message");
 *     return LineReader.open(part, options).rows((line, row) -> {
 *       if (message >= 0) {
 *         row.borrowBytes(message, line.bytes(), line.start(), line.end() - line.start());
 *       }
 *       return true;
 *     });
 *   }
 * }
 * }</pre>
 */
public interface LineFormat extends Format {
  @Override
  default Splitting splitting(InputFile file, ReadOptions options) {
    Lines lines = LineReader.lines(options);
    return new TextFile(file, options.configuration(), lines).splitting(new LineTokenizer(lines));
  }

  @Override
  default boolean splitsCompressed() {
    return true;
  }

  /** The options that a {@link LineReader} reads. A format that has more lists these too. */
  @Override
  default List<Option<?>> options() {
    return List.of(SharedOptions.CHARSET, CellOptions.COMMENT);
  }
}
