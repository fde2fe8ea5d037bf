package dev.inlay.dataset.internal.rows;

import java.io.Serializable;
import java.util.List;

/** One result of a group, from the input's column at a position; -1 for none. */
public record Fold(Operation operation, int column) implements Serializable {
  /** How values are folded. */
  public enum Operation {
    COUNT,
    SUM,
    MIN,
    MAX,
    MEAN,
    /** A sum as a double, towards a mean. */
    REAL_SUM,
    /** The total of partial counts. */
    MERGED_COUNT,
    /** The mean from partial sums, whose counts are in the next column. */
    MERGED_MEAN
  }

  List<Integer> columns() {
    return column < 0
        ? List.of()
        : operation == Operation.MERGED_MEAN ? List.of(column, column + 1) : List.of(column);
  }
}
