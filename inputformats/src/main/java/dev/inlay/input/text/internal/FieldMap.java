package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.header.HeaderMatch;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import java.util.List;

/** Finds the settled columns in any file of the input. */
final class FieldMap {
  private static final String ADVICE =
      "Check TextInputBuilder.separator() and TextInputBuilder.header(false).";

  private FieldMap() {}

  static HeaderMatch match(InputFile file, List<String> header) {
    return new HeaderMatch(file.toString(), header, ADVICE);
  }

  /** The position in this file's records of each settled column; -1 for one that it lacks. */
  static int[] of(Settlement settled, OpenFile file, ReadOptions options) throws DataException {
    List<String> first = settled.expected().names();
    List<String> header = file.head().names();
    if (header.equals(first) || header.isEmpty()) {
      return settled.sources().stream().mapToInt(SettledColumn::field).toArray();
    }
    return match(file.text().file(), header)
        .find(
            settled.sources().stream()
                .map(
                    source ->
                        source.field() < 0 ? source.column().name() : first.get(source.field()))
                .toList(),
            settled.firstFile(),
            settled.matching() == Settlement.Matching.ALL,
            options);
  }
}
