package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.text.internal.head.ColumnNames;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds wanted names in one file's header.
 *
 * @param origin where the wanted names come from, for messages
 */
record HeaderMatch(InputFile file, List<String> header, String origin) {
  /** Whether the header may be taken by position. A name elsewhere shows that the order differs. */
  boolean differsOnlyInNames(List<String> wanted) {
    int[] positions = ColumnNames.positions(wanted, header);
    return wanted.size() == header.size()
        && IntStream.range(0, positions.length)
            .allMatch(i -> positions[i] < 0 || positions[i] == i);
  }

  /**
   * The position of each name.
   *
   * @param exhaustive whether a further column in the file is an error
   */
  int[] find(List<String> wanted, boolean exhaustive) throws DataException {
    int[] positions = ColumnNames.positions(wanted, header);
    boolean[] taken = new boolean[header.size()];
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] < 0 || taken[positions[i]]) {
        throw new DataException(
            file
                + " has no column \""
                + wanted.get(i)
                + "\", which "
                + origin
                + " has. Its header is "
                + Excerpt.of(String.join(", ", header))
                + ". Check InputBuilder.columns(), TextInputBuilder.separator() and TextInputBuilder.header(false).");
      }
      taken[positions[i]] = true;
    }
    for (int field = 0; exhaustive && field < taken.length; field++) {
      if (!taken[field]) {
        throw new DataException(
            file
                + " has a column \""
                + header.get(field)
                + "\", which "
                + origin
                + " lacks. Choose the columns to read with InputBuilder.columns().");
      }
    }
    return positions;
  }
}
