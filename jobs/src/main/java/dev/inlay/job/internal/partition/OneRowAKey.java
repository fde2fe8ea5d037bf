package dev.inlay.job.internal.partition;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.job.Keep;
import dev.inlay.job.internal.run.JobCounter;
import dev.inlay.job.internal.sort.SortedSink;
import dev.inlay.output.parquet.internal.RowSpan;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Passes on the first or the last of each key's rows. */
final class OneRowAKey implements SortedSink {
  private final SortedSink next;
  private final LongConsumer dropped;
  private final boolean keepsLast;
  private final boolean marked;
  private final KeyedRows ends;
  private long superseded;
  private long replaced;

  /**
   * Takes empty rows of the right columns. It tells {@code dropped} of rows before it passes on
   * their keys.
   */
  OneRowAKey(Arrangement arrangement, KeyedRows scratch, SortedSink next, LongConsumer dropped) {
    this.next = next;
    this.dropped = dropped;
    keepsLast = arrangement.keep() == Keep.LAST;
    marked = arrangement.marksNewRows();
    ends = scratch;
  }

  @Override
  public void write(KeyedRows rows, int count) throws IOException {
    int[] order = rows.order();
    int kept = 0;
    for (int start = 0, end = 1; start < count; start = end++) {
      while (end < count && rows.compareKeys(end, start) == 0) {
        end++;
      }
      if (isNew(rows, order[end - 1])) {
        order[kept++] = order[keepsLast ? end - 1 : start];
        count(end - start - 1L);
      } else {
        System.arraycopy(order, start, order, kept, end - start);
        kept += end - start;
      }
    }
    dropped.accept(count - (long) kept);
    next.write(rows, kept);
  }

  @Override
  public void writeKey(RowSpan key) throws IOException {
    boolean[] lastIsNew = {false};
    ends.clear();
    key.replay(
        (rows, from, to) -> {
          lastIsNew[0] = isNew(rows, rows.order()[to - 1]);
          if (keepsLast || ends.count() == 0) {
            ends.clear();
            ends.add(rows, rows.order()[keepsLast ? to - 1 : from]);
          }
        });
    if (lastIsNew[0]) {
      count(key.rows() - 1);
      dropped.accept(key.rows() - 1);
      next.write(ends, 1);
    } else {
      next.writeKey(key);
    }
  }

  private boolean isNew(KeyedRows rows, int row) {
    ColumnVector[] columns = rows.batch().columns();
    return !marked || columns[columns.length - 1].values()[row] != 0;
  }

  /** Where rows are marked, a key has at most one that is new. */
  private void count(long losers) {
    long newLosers = marked ? Math.min(losers, keepsLast ? 0 : 1) : losers;
    superseded += newLosers;
    replaced += losers - newLosers;
  }

  void addCounts(TaskAttemptContext task) {
    task.getCounter(JobCounter.ROWS_SUPERSEDED).increment(superseded);
    task.getCounter(JobCounter.ROWS_REPLACED).increment(replaced);
  }
}
