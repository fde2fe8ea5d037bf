package dev.inlay.asset;

import dev.inlay.dataset.RowPredicate;
import dev.inlay.error.DataException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;

/**
 * Stops a job when a type that was inferred from a sample widens, since the steps after it were
 * worked out for the narrower one.
 */
final class PlannedTypes implements RowPredicate {
  private static final long serialVersionUID = 1;

  /** A task's failure reaches the client only as text. */
  private static final String WIDENED = "A column of a source is wider than its sample showed";

  private Schema planned;

  PlannedTypes(Schema planned) {
    this.planned = planned;
  }

  static boolean stopped(Exception failure) {
    return String.valueOf(failure.getMessage()).contains(WIDENED);
  }

  @Override
  public boolean test(Tuple row) throws DataException {
    if (!row.schema().equals(planned)) {
      throw new DataException(WIDENED + ".");
    }
    // From now on the comparison is one of references.
    planned = row.schema();
    return true;
  }
}
