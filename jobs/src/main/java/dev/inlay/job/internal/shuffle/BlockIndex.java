package dev.inlay.job.internal.shuffle;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Where a block lies in a map task's output.
 *
 * @param map which of the map tasks' files holds it; not stored
 */
record BlockIndex(BlockKey key, int map, long offset, int length, int checksum) {
  /** What an entry takes of a reducer's heap. */
  static final int MEMORY_PER_BLOCK = 96;

  static final int STORED_BYTES = BlockKey.BYTES + Long.BYTES + 2 * Integer.BYTES;

  void write(DataOutput out) throws IOException {
    key.write(out);
    out.writeLong(offset);
    out.writeInt(length);
    out.writeInt(checksum);
  }

  static BlockIndex read(DataInput in, int map) throws IOException {
    BlockKey key = new BlockKey();
    key.readFields(in);
    return new BlockIndex(key, map, in.readLong(), in.readInt(), in.readInt());
  }
}
