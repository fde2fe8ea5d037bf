package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.output.parquet.internal.RowSpan;
import java.io.IOException;

/** Takes sorted rows. All the rows of a key come in one call. */
public interface SortedSink {
  /** Takes the first {@code count} rows. */
  void write(KeyedRows rows, int count) throws IOException;

  /** Takes a key that has more rows than fit in memory. */
  void writeKey(RowSpan key) throws IOException;
}
