package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.RecordPacker;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * The map side of the shuffle. Hadoop's sort costs by the record, so rows are gathered for each
 * range and emitted in blocks. The ranges share one memory budget.
 */
public final class BlockWriter {
  /** Larger blocks save Hadoop little more, and push each other out of the processor's cache. */
  private static final int LARGEST_BLOCK = 64 << 10;

  private static final int LARGEST_BUDGET = 64 << 20;

  /** Those of the sort and of the writer, less those that the mapper's reader has claimed. */
  private static final int COPIES_IN_REDUCER = 9;

  private final RecordPacker packer;
  private final Ranges ranges;
  private final int split;
  private final TaskInputOutputContext<?, ?, BlockKey, BytesWritable> task;
  private final int blockBytes;
  private final @Nullable ByteSink[] blocks;
  private final long[] rowsInRange;
  private final ByteSink record = new ByteSink();
  private final BlockKey key = new BlockKey();
  private int sequence;

  /** {@code split} is the place of this task's rows in input order. */
  public BlockWriter(
      RecordPacker packer,
      Ranges ranges,
      int split,
      long memory,
      TaskInputOutputContext<?, ?, BlockKey, BytesWritable> task) {
    this.packer = packer;
    this.ranges = ranges;
    this.split = split;
    this.task = task;
    blockBytes = blockBytes(memory, ranges.count());
    blocks = new ByteSink[ranges.count()];
    rowsInRange = new long[ranges.count()];
  }

  static int blockBytes(long memory, int ranges) {
    return (int)
        Math.max(1, Math.min(LARGEST_BLOCK, Math.min(LARGEST_BUDGET, memory / 2) / ranges));
  }

  public void write(Tuple row) throws IOException, InterruptedException {
    record.clear();
    packer.pack(row, record);
    int range = ranges.rangeOf(record.array());
    rowsInRange[range]++;
    ByteSink block = blocks[range];
    if (block != null && record.size() <= blockBytes - block.size()) {
      block.put(record.array(), 0, record.size());
    } else {
      startBlock(range);
    }
  }

  private void startBlock(int range) throws IOException, InterruptedException {
    ByteSink block = blocks[range];
    if (block == null) {
      block = new ByteSink(blockBytes);
      blocks[range] = block;
    }
    emit(range, block);
    if (record.size() > blockBytes) {
      // On the reducer's behalf, so that a row that is too long stops the job now.
      Footprint.claimRow(Claims.Use.ROWS, record.size(), COPIES_IN_REDUCER);
      emit(range, record);
    } else {
      block.put(record.array(), 0, record.size());
    }
  }

  private void emit(int range, @Nullable ByteSink block) throws IOException, InterruptedException {
    if (block != null && block.size() > 0) {
      key.set(ranges.reducerOf(range), range, split, sequence++);
      task.write(key, new BytesWritable(block.array(), block.size()));
      block.clear();
    }
  }

  /** Emits what is left, and tells each reducer how many rows it was sent. */
  public void finish() throws IOException, InterruptedException {
    long[] rowsForReducer = new long[ranges.reducers()];
    for (int range = 0; range < blocks.length; range++) {
      emit(range, blocks[range]);
      rowsForReducer[ranges.reducerOf(range)] += rowsInRange[range];
    }
    for (int reducer = 0; reducer < rowsForReducer.length; reducer++) {
      if (rowsForReducer[reducer] > 0) {
        byte[] count = new byte[Long.BYTES];
        Bytes.putLongLe(count, 0, rowsForReducer[reducer]);
        task.write(key.set(reducer, BlockKey.ROW_COUNT, split, 0), new BytesWritable(count));
      }
    }
  }
}
