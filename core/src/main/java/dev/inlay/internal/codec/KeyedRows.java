package dev.inlay.internal.codec;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;

/** {@link KeyedRecord}s in one array, with an order that can change without moving them. */
public final class KeyedRows {
  private final ByteSink records;
  private int[] order = new int[16];
  private int count;

  public KeyedRows() {
    this(0);
  }

  public KeyedRows(int expectedBytes) {
    records = new ByteSink(expectedBytes);
  }

  public byte[] bytes() {
    return records.array();
  }

  public int byteCount() {
    return records.size();
  }

  public int count() {
    return count;
  }

  /** Where each record starts in {@link #bytes}. A sort rearranges the first {@link #count}. */
  public int[] order() {
    return order;
  }

  public void clear() {
    records.clear();
    count = 0;
  }

  public void add(Tuple row, RecordPacker packer) throws DataException {
    int record = records.size();
    packer.pack(row, records);
    note(record);
  }

  /** Copies records that lie end to end. */
  public void addAll(byte[] source, int from, int to) {
    int record = records.size();
    records.put(source, from, to - from);
    for (byte[] bytes = bytes(); record < records.size(); record = KeyedRecord.end(bytes, record)) {
      note(record);
    }
  }

  private void note(int record) {
    if (count == order.length) {
      order = Arrays.copyOf(order, count + count / 2);
    }
    order[count++] = record;
  }

  /** Compares the keys of the rows at two places in the order. */
  public int compareKeys(int a, int b) {
    return KeyedRecord.compareKeys(bytes(), order[a], bytes(), order[b]);
  }
}
