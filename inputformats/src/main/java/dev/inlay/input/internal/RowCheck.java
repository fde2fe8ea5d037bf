package dev.inlay.input.internal;

import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;

/**
 * A job's own test of each row, declared with {@link InputPlan#withCheck}. An implementation is
 * public, has a public constructor without arguments, and is used by one thread.
 */
public interface RowCheck {
  /** Called once before the rows, with their columns and what {@link InputPlan#with} set. */
  default void prepare(Schema schema, ReadOptions options) {}

  /** Throws for a row that the data policy is to treat as a bad record. */
  void check(Tuple row) throws BadRecordException;
}
