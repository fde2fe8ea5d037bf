package dev.inlay.input.internal.reader;

import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import java.io.IOException;

/**
 * A format's side of a {@link BatchReader}. It has two steps, so that a check of the rows can leave
 * a bad one unread.
 */
public interface BulkRows {
  /** As {@link BatchReader#read}, without moving past the rows. */
  int peek(ColumnVector[] columns, int at, int most) throws IOException;

  /** Moves past the first so many of the rows that were just peeked at. */
  void skip(int rows);
}
