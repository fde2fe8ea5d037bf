package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import java.util.Arrays;

/** A page's definition or repetition levels. Most are the greatest, so only the others are set. */
final class Levels {
  private final int greatest;

  /** How far each level is below the greatest. Zero beyond {@link #touched}. */
  private byte[] shortfalls = {};

  private int touched;

  Levels(int greatest) {
    this.greatest = greatest;
  }

  void set(int position, int level) {
    if (level != greatest) {
      touch(position + 1);
      shortfalls[position] = (byte) (greatest - level);
    }
  }

  /** For a top-level column, where a null is one level short: sets those of some rows. */
  void setNulls(int position, byte[] nulls, int[] order, int from, int to) {
    touch(position + to - from);
    for (int i = from; i < to; i++) {
      shortfalls[position - from + i] = nulls[order[i]];
    }
  }

  private void touch(int count) {
    if (count > shortfalls.length) {
      shortfalls = Arrays.copyOf(shortfalls, 2 * count + 64);
    }
    touched = count;
  }

  /** Appends the levels to the workspace's page, if the column has any, and forgets them. */
  void drain(int count, PageWorkspace workspace) {
    if (greatest == 0) {
      return;
    }
    ByteSink out = workspace.page;
    int width = BitPacker.width(greatest);
    int lengthAt = out.size();
    out.putIntLe(0);
    if (touched == 0) {
      RunLengthEncoder.run(greatest, count, width, out);
    } else {
      long[] levels = workspace.numbers(count);
      for (int i = 0; i < touched; i++) {
        levels[i] = greatest - (shortfalls[i] & 0xFFL);
      }
      Arrays.fill(levels, touched, count, greatest);
      RunLengthEncoder.encode(levels, count, width, out);
      Arrays.fill(shortfalls, 0, touched, (byte) 0);
      touched = 0;
    }
    Bytes.putIntLe(out.array(), lengthAt, out.size() - lengthAt - Integer.BYTES);
  }
}
