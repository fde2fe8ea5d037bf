package dev.inlay.job.internal.shuffle;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Ranges of keys. Each but the first starts at a boundary: an encoded key, or a prefix of one. */
public final class KeyRanges implements Ranges {
  private final byte[][] boundaries;
  private final int[] reducerOfRange;

  /** Each boundary's first eight bytes in signed order, padded to a power of two less one. */
  private final long[] heads;

  /** Takes rising boundaries, and for each range a reducer no less than that of the one before. */
  public KeyRanges(List<byte[]> boundaries, int[] reducerOfRange) {
    this.boundaries = boundaries.toArray(byte[][]::new);
    this.reducerOfRange = reducerOfRange.clone();
    heads = new long[2 * Integer.highestOneBit(boundaries.size() | 1) - 1];
    Arrays.fill(heads, Long.MAX_VALUE);
    for (int i = 0; i < boundaries.size(); i++) {
      heads[i] = Bytes.longBe(Arrays.copyOf(boundaries.get(i), Long.BYTES), 0) ^ Long.MIN_VALUE;
    }
  }

  public static KeyRanges one() {
    return new KeyRanges(List.of(), new int[1]);
  }

  @Override
  public int count() {
    return reducerOfRange.length;
  }

  @Override
  public int reducers() {
    return reducerOfRange[count() - 1] + 1;
  }

  @Override
  public int reducerOf(int range) {
    return reducerOfRange[range];
  }

  @Override
  public int rangeOf(KeyedRows rows, int row) {
    long head = rows.keyWord(row, 0) ^ Long.MIN_VALUE;
    int below = 0;
    for (int step = (heads.length + 1) >>> 1; step > 0; step >>>= 1) {
      // Arithmetic, because a branch here would be wrong half the time: the sign of a difference,
      // corrected for overflow.
      long probe = heads[below + step - 1];
      long difference = probe - head;
      below += step & (int) ((difference ^ ((probe ^ head) & (difference ^ probe))) >> 63);
    }
    return below < boundaries.length && heads[below] == head ? amongTies(rows, row, below) : below;
  }

  private int amongTies(KeyedRows rows, int row, int first) {
    int low = first;
    for (int high = boundaries.length; low < high; ) {
      int middle = (low + high) >>> 1;
      byte[] boundary = boundaries[middle];
      if (rows.compareKey(row, boundary, 0, boundary.length) >= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The same text for the same ranges, however they are dealt out. */
  public String describeBoundaries() {
    return Arrays.deepToString(boundaries);
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(boundaries.length);
    for (byte[] boundary : boundaries) {
      out.writeInt(boundary.length);
      out.write(boundary);
    }
    for (int reducer : reducerOfRange) {
      out.writeInt(reducer);
    }
  }

  public static KeyRanges read(DataInput in) throws IOException {
    List<byte[]> boundaries = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] boundary = new byte[in.readInt()];
      in.readFully(boundary);
      boundaries.add(boundary);
    }
    int[] reducers = new int[boundaries.size() + 1];
    for (int i = 0; i < reducers.length; i++) {
      reducers[i] = in.readInt();
    }
    return new KeyRanges(boundaries, reducers);
  }
}
