package dev.inlay.input.internal.rows;

import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;

/**
 * A job's own test of each row, declared with {@code ScanPlan.withCheck}. An implementation is
 * public, has a public constructor without arguments, and is used by one thread.
 */
public interface RowCheck {
  /**
   * Called once before the rows, with their columns and the arguments that it was declared with.
   */
  default void prepare(Schema schema, List<String> arguments) {}

  /** Throws for a row that the data policy is to treat as a bad record. */
  void check(Tuple row) throws BadRecordException;

  /** How many of so many rows, from the row {@code at} on, come before the first that is bad. */
  int countGood(ColumnVector[] columns, int at, int rows);
}
