package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.header.HeaderMatch;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.spi.InputFile;
import java.util.Arrays;
import java.util.List;

/** Finds the settled columns in any file of the input. */
final class FieldMap {
  private static final String ADVICE =
      "Check TextInputBuilder.separator() and TextInputBuilder.header(false).";

  private FieldMap() {}

  static HeaderMatch match(InputFile file, List<String> header) {
    return new HeaderMatch(file.toString(), header, ADVICE);
  }

  /** The position in this file's records of each settled column. */
  static int[] of(Settlement settled, OpenFile file) throws DataException {
    List<String> first = settled.expected().names();
    List<String> header = file.head().names();
    int[] fields = settled.sources().stream().mapToInt(SettledColumn::field).toArray();
    if (header.equals(first) || header.isEmpty()) {
      return fields;
    }
    return match(file.text().file(), header)
        .find(
            Arrays.stream(fields).mapToObj(first::get).toList(),
            settled.firstFile(),
            settled.matching() == Settlement.Matching.ALL);
  }
}
