package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The map side of the shuffle. Hadoop's sort costs by the record, so rows are gathered in one
 * batch, and each range's share of that is emitted as a block.
 */
public final class BlockWriter {
  /** With more for each range, the batch falls out of the processor's cache for little gain. */
  private static final int SHARE_OF_A_RANGE = 32 << 10;

  private static final int LEAST_BUDGET = 1 << 20;
  private static final int LARGEST_BUDGET = 64 << 20;

  /** Those of the sort and of the writer, less those that the mapper's reader has claimed. */
  private static final int COPIES_IN_REDUCER = 9;

  private final KeyedRows rows;
  private final Ranges ranges;
  private final int split;
  private final TaskInputOutputContext<?, ?, BlockKey, BytesWritable> task;
  private final long budget;
  private final long[] rowsForReducer;
  private final Blocks blocks = new Blocks();
  private final BlockKey key = new BlockKey();
  private int[] rangeOfRow = {};
  private int sequence;

  /** {@code split} is the place of this task's rows in input order. */
  public BlockWriter(
      KeyedRows rows,
      Ranges ranges,
      int split,
      long memory,
      TaskInputOutputContext<?, ?, BlockKey, BytesWritable> task) {
    this.rows = rows;
    this.ranges = ranges;
    this.split = split;
    this.task = task;
    budget = budget(memory, ranges.count());
    rowsForReducer = new long[ranges.reducers()];
    // Arrays that grew step by step would leave twice their size as garbage.
    rows.batch().reserve((int) (budget / (Long.BYTES * (rows.batch().columns().length + 3L))));
  }

  /** The rows are held twice, in arrays that grow by half. Hadoop's shuffle takes half of all. */
  private static long budget(long memory, int ranges) {
    long wanted = Math.max(LEAST_BUDGET, (long) SHARE_OF_A_RANGE * ranges);
    return Math.min(wanted, Math.min(LARGEST_BUDGET, memory / 5));
  }

  /** About how much of the rows a block stands for. */
  static long blockBytes(long memory, int ranges) {
    return Math.max(1, Math.min(Blocks.USUAL_BYTES, budget(memory, ranges) / ranges));
  }

  /** Takes in the rows that have been added to the batch. */
  public void takeNewRows() throws IOException {
    int first = rows.count();
    claimLastRow(rows.batch());
    rows.keyNewRows();
    if (rangeOfRow.length < rows.count()) {
      rangeOfRow = Arrays.copyOf(rangeOfRow, rows.order().length);
    }
    findRanges(first, rows.count());
    if (rows.byteCount() >= budget) {
      emitAll();
    }
  }

  /**
   * Claims room for a long row on the reducer's behalf, so that one that is too long stops the job
   * before it is copied again. Long rows are added one at a time.
   */
  public static void claimLastRow(Batch batch) {
    if (batch.byteCount() >= Claims.SMALL) {
      Footprint.claimRow(Claims.Use.ROWS, batch.slicedBytes(batch.size() - 1), COPIES_IN_REDUCER);
    }
  }

  private void findRanges(int from, int to) {
    for (int row = from; row < to; row++) {
      rangeOfRow[row] = ranges.rangeOf(rows, row);
    }
  }

  private void emitAll() throws IOException {
    int[] ends = orderByRange();
    for (int range = 0, start = 0; range < ranges.count(); start = ends[range++]) {
      rowsForReducer[ranges.reducerOf(range)] += ends[range] - start;
    }
    blocks.write(rows, ends, this::emit);
    rows.clear();
  }

  /** A counting sort, which keeps input order within a range. Returns where each range ends. */
  private int[] orderByRange() {
    int[] next = new int[ranges.count() + 1];
    for (int row = 0; row < rows.count(); row++) {
      next[rangeOfRow[row] + 1]++;
    }
    for (int range = 1; range < next.length; range++) {
      next[range] += next[range - 1];
    }
    int[] order = rows.order();
    for (int row = 0; row < rows.count(); row++) {
      order[next[rangeOfRow[row]]++] = row;
    }
    return next;
  }

  private void emit(int place, byte[] block, int length) throws IOException {
    int range = rangeOfRow[rows.order()[place]];
    try {
      task.write(
          key.set(ranges.reducerOf(range), range, split, sequence++),
          new BytesWritable(block, length));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The task was stopped.");
    }
  }

  /** Emits what is left, and tells each reducer how many rows it was sent. */
  public void finish() throws IOException, InterruptedException {
    emitAll();
    for (int reducer = 0; reducer < rowsForReducer.length; reducer++) {
      if (rowsForReducer[reducer] > 0) {
        byte[] count = new byte[Long.BYTES];
        Bytes.putLongLe(count, 0, rowsForReducer[reducer]);
        task.write(key.set(reducer, BlockKey.ROW_COUNT, split, 0), new BytesWritable(count));
      }
    }
  }
}
