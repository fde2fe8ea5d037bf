package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.text.internal.head.ColumnNames;
import java.util.Arrays;
import java.util.List;

/** Finds the settled columns in any file of the input. */
final class FieldMap {
  private FieldMap() {}

  /** The position in this file's records of each settled column. */
  static int[] of(Settlement settled, OpenFile file, ReadOptions options) throws DataException {
    List<String> first = settled.expected().names();
    List<String> header = file.head().names();
    int[] fields = settled.sources().stream().mapToInt(SettledColumn::field).toArray();
    if (header.equals(first) || header.isEmpty()) {
      return fields;
    }
    HeaderMatch match = new HeaderMatch(file.text().file(), header, settled.firstFile());
    boolean mayRename =
        options.find(SharedOptions.SCHEMA).isPresent()
            && !options.get(SharedOptions.SCHEMA_BY_NAME);
    boolean all = settled.matching() == Settlement.Matching.ALL;
    // A file that lacks its header would otherwise lose its first row unnoticed.
    if (mayRename && match.differsOnlyInNames(first) && !ColumnNames.lookLikeData(header)) {
      return fields;
    }
    return match.find(Arrays.stream(fields).mapToObj(first::get).toList(), all);
  }
}
