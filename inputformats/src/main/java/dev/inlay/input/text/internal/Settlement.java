package dev.inlay.input.text.internal;

import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.spi.InferringFormat.Inference;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.text.internal.head.Expectation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was settled for all files of an input. It travels to the tasks as notes.
 *
 * @param firstFile the file that gave the columns, for messages
 * @param expected the first file's separator and names
 * @param matching how the columns are found in a file with other names
 * @param header what the first file calls the declared columns, if it has names and they are
 *     declared
 */
record Settlement(
    String firstFile,
    Expectation expected,
    Matching matching,
    SettledColumns columns,
    @Nullable FirstHeader header) {
  private static final String FIRST_FILE = "first-file";
  private static final String SEPARATOR = "separator";
  private static final String HEADER = "header";
  private static final String MATCHING = "matching";

  /** How the columns are found in a file whose header differs from the first file's. */
  enum Matching {
    /** It has all the names and no others. */
    ALL,
    /** It has the names of the selected columns. */
    SELECTED
  }

  static Optional<Settlement> from(ReadOptions options) {
    ReadOptions notes = options.notes();
    return SettledColumns.from(options)
        .map(
            columns ->
                new Settlement(
                    notes.get(FIRST_FILE).orElseThrow(),
                    new Expectation(notes.get(SEPARATOR).orElse(""), notes.getList(HEADER)),
                    Matching.valueOf(notes.get(MATCHING).orElseThrow()),
                    columns,
                    FirstHeader.from(options).orElse(null)));
  }

  Inference inference(ReadOptions options, List<String> warnings) {
    ReadOptions notes =
        options
            .notes()
            .with(FIRST_FILE, firstFile)
            .with(SEPARATOR, expected.separator())
            .withList(HEADER, expected.names())
            .with(MATCHING, matching.name());
    ReadOptions noted = options.withNotes(notes);
    return columns.inference(header == null ? noted : header.noteIn(noted), warnings);
  }

  List<SettledColumn> sources() {
    return columns.columns();
  }

  Settlement with(int[] evidence) {
    return new Settlement(firstFile, expected, matching, columns.with(evidence), header);
  }
}
