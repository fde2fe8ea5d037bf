package dev.inlay.job.internal.partition;

import dev.inlay.index.Key;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.table.FileGroup;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Places in the order of keys that no file may reach across. */
public final class Fences {
  public static final Fences NONE = new Fences(List.of());

  /** Rising. Each is the least encoded key that lies beyond it. */
  private final List<byte[]> keys;

  private Fences(List<byte[]> keys) {
    this.keys = keys;
  }

  /** A fence before each group, so that no new file encloses one. */
  public static Fences before(List<FileGroup> groups, Schema index) {
    return of(groups, index, /* afterToo= */ false);
  }

  /** Fences on both sides, so that each new file lies within one group or between two. */
  public static Fences around(List<FileGroup> groups, Schema index) {
    return of(groups, index, /* afterToo= */ true);
  }

  private static Fences of(List<FileGroup> groups, Schema index, boolean afterToo) {
    KeyEncoder encoder = new KeyEncoder(index, index.names());
    List<byte[]> keys = new ArrayList<>();
    for (FileGroup group : groups) {
      Key lower = group.lower();
      Key upper = group.upper();
      if (lower != null && upper != null) {
        keys.add(encode(lower, index, encoder));
        if (afterToo) {
          byte[] last = encode(upper, index, encoder);
          keys.add(Arrays.copyOf(last, last.length + 1));
        }
      }
    }
    return new Fences(keys);
  }

  private static byte[] encode(Key key, Schema index, KeyEncoder encoder) {
    ByteSink bytes = new ByteSink();
    encoder.encode(Tuple.of(index, key.values().toArray()), bytes);
    return bytes.toArray();
  }

  boolean isEmpty() {
    return keys.isEmpty();
  }

  /** How many fences lie before the row at a place. */
  int before(KeyedRows rows, int place) {
    int low = 0;
    for (int high = keys.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (rows.compareKey(rows.order()[place], keys.get(middle), 0, keys.get(middle).length) >= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(keys.size());
    for (byte[] key : keys) {
      out.writeInt(key.length);
      out.write(key);
    }
  }

  static Fences read(DataInput in) throws IOException {
    List<byte[]> keys = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] key = new byte[in.readInt()];
      in.readFully(key);
      keys.add(key);
    }
    return new Fences(keys);
  }

  @Override
  public String toString() {
    return keys.stream().map(HexFormat.of()::formatHex).collect(Collectors.joining(","));
  }
}
