package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.error.DataException;
import dev.inlay.tuple.Tuple;
import java.io.IOException;

/** A cursor that draws on another, and closes it. */
abstract class Relay implements RowCursor {
  final RowCursor upstream;

  Relay(RowCursor upstream) {
    this.upstream = upstream;
  }

  @Override
  public void close() throws IOException {
    upstream.close();
  }

  /** What to throw when a user's function has failed on a row. */
  static DataException failed(String function, Tuple row, RuntimeException cause) {
    return new DataException(
        "The function of %s failed on the row %.300s: %s".formatted(function, row, cause), cause);
  }
}
