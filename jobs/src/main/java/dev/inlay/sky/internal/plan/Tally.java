package dev.inlay.sky.internal.plan;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * For each of many numbered cells: its rows, and bounds on their indexes. The bounds are the AND
 * and the OR of the indexes, which take no branch and start with the bits that all of them share.
 * Cells are held and sent in blocks, and a block with no rows costs nothing.
 */
public final class Tally {
  private static final int BLOCK_BITS = 10;
  private static final int BLOCK_CELLS = 1 << BLOCK_BITS;
  private static final int WORDS = 3;
  private static final int CELL_BYTES = Short.BYTES + WORDS * Long.BYTES;

  private final long[][] blocks;

  Tally(int cells) {
    blocks = new long[(cells >> BLOCK_BITS) + 1][];
  }

  /** What a tally takes once every block has rows. */
  static long memory(int cells) {
    return (long) cells * WORDS * Long.BYTES;
  }

  public void add(int cell, long index) {
    add(cell, 1, index, index);
  }

  private void add(int cell, long rows, long least, long greatest) {
    long[] block = blocks[cell >> BLOCK_BITS];
    if (block == null) {
      block = new long[WORDS * BLOCK_CELLS];
      blocks[cell >> BLOCK_BITS] = block;
    }
    int at = start(cell);
    block[at] += rows;
    // The lower bound is held inverted, so that an empty cell is all zeros.
    block[at + 1] |= Long.MAX_VALUE - least;
    block[at + 2] |= greatest;
  }

  public long rows(int cell) {
    return word(cell, 0);
  }

  long least(int cell) {
    return Long.MAX_VALUE - word(cell, 1);
  }

  long greatest(int cell) {
    return word(cell, 2);
  }

  private long word(int cell, int word) {
    long[] block = blocks[cell >> BLOCK_BITS];
    return block == null ? 0 : block[start(cell) + word];
  }

  private static int start(int cell) {
    return WORDS * (cell & (BLOCK_CELLS - 1));
  }

  /** Emits the cells that have rows, under their blocks' numbers. */
  public void emit(TaskInputOutputContext<?, ?, IntWritable, BytesWritable> task)
      throws IOException, InterruptedException {
    ByteBuffer bytes = ByteBuffer.allocate(BLOCK_CELLS * CELL_BYTES);
    for (int number = 0; number < blocks.length; number++) {
      if (blocks[number] != null) {
        encode(blocks[number], bytes.clear());
        task.write(new IntWritable(number), new BytesWritable(bytes.array(), bytes.position()));
      }
    }
  }

  private static void encode(long[] block, ByteBuffer bytes) {
    for (int cell = 0, at = 0; cell < BLOCK_CELLS; cell++, at += WORDS) {
      if (block[at] > 0) {
        bytes.putShort((short) cell).putLong(block[at]);
        bytes.putLong(Long.MAX_VALUE - block[at + 1]).putLong(block[at + 2]);
      }
    }
  }

  /** Adds a block that {@link #emit} gave. */
  void merge(int number, BytesWritable block) {
    ByteBuffer bytes = ByteBuffer.wrap(block.getBytes(), 0, block.getLength());
    while (bytes.hasRemaining()) {
      int cell = (number << BLOCK_BITS) | bytes.getShort();
      add(cell, bytes.getLong(), bytes.getLong(), bytes.getLong());
    }
  }
}
