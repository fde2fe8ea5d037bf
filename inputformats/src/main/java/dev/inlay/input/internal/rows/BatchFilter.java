package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a {@link RowFilter} to batches. Only the columns that it tests are put into a tuple. */
final class BatchFilter {
  private final RowFilter.Test[] tests;
  private final int[] tested;
  private final Tuple row;
  private @Nullable Batch unfiltered;

  /** The columns that the caller wants are the first of those that are {@code read}. */
  BatchFilter(RowFilter filter, RowFilter.Test[] tests, Schema read) {
    this.tests = tests;
    tested = read.positions(List.copyOf(filter.columns()));
    row = new Tuple(read);
  }

  /** As {@link BatchReader#read}, for the source's rows that pass. */
  int read(BatchReader source, ColumnVector[] columns, int at, int most) throws IOException {
    if (unfiltered == null) {
      unfiltered = new Batch(row.schema());
    }
    ColumnVector[] all = unfiltered.columns();
    int passed = 0;
    do {
      unfiltered.clear();
      unfiltered.add(source, most);
      for (int candidate = 0; candidate < unfiltered.size(); candidate++) {
        if (passes(all, candidate)) {
          for (int i = 0; i < columns.length; i++) {
            columns[i].set(at + passed, all[i], candidate);
          }
          passed++;
        }
      }
    } while (passed == 0 && unfiltered.size() > 0);
    return passed;
  }

  private boolean passes(ColumnVector[] all, int candidate) throws DataException {
    for (int position : tested) {
      all[position].get(candidate, row, position);
    }
    return RowFilter.passes(tests, row);
  }
}
