package dev.inlay.internal.batch;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.List;

/**
 * A batch with each row's sort key, and an order that can change without moving the rows. A
 * <em>row</em> is a number in the batch, and a <em>place</em> is a position in the order.
 */
public final class KeyedRows {
  private final Batch batch;
  private final List<String> index;
  private final KeyEncoder encoder;
  private final ColumnVector[] keyColumns;
  private final ColumnVector[] slicedColumns;
  private final ByteSink keys = new ByteSink();

  /** Where each row's key starts, and then where the last ends. */
  private int[] keyStarts = new int[16];

  private int[] order = new int[16];

  /** The bytes of each row's text and nested values. */
  private int[] slicedBytes = new int[16];

  private int count;

  public KeyedRows(Schema schema, List<String> index) {
    batch = new Batch(schema);
    this.index = index;
    encoder = new KeyEncoder(schema, index);
    keyColumns = batch.columns(index);
    slicedColumns =
        Arrays.stream(batch.columns()).filter(ColumnVector::isSliced).toArray(ColumnVector[]::new);
  }

  /** An empty one of the same columns and index. */
  public KeyedRows another() {
    return new KeyedRows(batch.schema(), index);
  }

  /** Whoever adds to it has to call {@link #keyNewRows}. */
  public Batch batch() {
    return batch;
  }

  public int count() {
    return count;
  }

  /** The row at each place. A sort rearranges the first {@link #count}. */
  public int[] order() {
    return order;
  }

  /** What the rows and their keys take in memory. */
  public long byteCount() {
    return batch.byteCount() + keys.size() + 3L * Integer.BYTES * count;
  }

  public void clear() {
    batch.clear();
    keys.clear();
    count = 0;
  }

  public void add(Tuple row) throws DataException {
    batch.add(row);
    keyNewRows();
  }

  public void add(KeyedRows source, int row) throws DataException {
    batch.add(source.batch, row);
    keyNewRows();
  }

  /** Adds the rows of one of the {@link Blocks}. */
  public void addBlock(byte[] block) throws DataException {
    Blocks.read(block, batch);
    keyNewRows();
  }

  /** Gives the rows that were added to the batch their keys, and the last places. */
  public void keyNewRows() {
    int size = batch.size();
    if (size >= order.length) {
      order = Arrays.copyOf(order, Math.max(size + 1, order.length + order.length / 2));
      keyStarts = Arrays.copyOf(keyStarts, order.length);
      slicedBytes = Arrays.copyOf(slicedBytes, order.length);
    }
    encodeKeys(size);
    for (ColumnVector column : slicedColumns) {
      addLengths(column.values(), size);
    }
    count = size;
  }

  private void addLengths(long[] slices, int size) {
    for (int row = count; row < size; row++) {
      slicedBytes[row] += Slices.length(slices[row]);
    }
  }

  private void encodeKeys(int size) {
    for (int row = count; row < size; row++) {
      encodeKey(encoder, keyColumns, row, keys);
      keyStarts[row + 1] = keys.size();
      order[row] = row;
      slicedBytes[row] = 0;
    }
  }

  /** The bytes of text and of nested values in the rows from one place up to another. */
  public long slicedBytes(int from, int to) {
    long total = 0;
    for (int place = from; place < to; place++) {
      total += slicedBytes[order[place]];
    }
    return total;
  }

  /** Appends the key of a row of the encoder's columns. */
  public static void encodeKey(KeyEncoder encoder, ColumnVector[] columns, int row, ByteSink out) {
    for (int i = 0; i < columns.length; i++) {
      ColumnVector column = columns[i];
      long value = column.values()[row];
      if (column.isNull(row)) {
        KeyEncoder.encodeNull(out);
      } else if (column.isSliced()) {
        encoder.encodeBytes(
            i, column.bytes().array(), Slices.offset(value), Slices.length(value), out);
      } else {
        encoder.encodeNumber(i, value, out);
      }
    }
  }

  /** The array that holds the keys. */
  public byte[] keys() {
    return keys.array();
  }

  public int keyStart(int row) {
    return keyStarts[row];
  }

  public int keyEnd(int row) {
    return keyStarts[row + 1];
  }

  /** Eight bytes of a key from an offset within it, padded with zeros: they order as it does. */
  public long keyWord(int row, int offset) {
    int start = keyStarts[row] + offset;
    int left = keyStarts[row + 1] - start;
    long word = Bytes.longBe(keys.array(), start);
    return left >= Long.BYTES ? word : word & ~(-1L >>> (left * Byte.SIZE));
  }

  /** Compares the keys at two places. */
  public int compareKeys(int a, int b) {
    return compareKey(order[a], keys(), keyStart(order[b]), keyEnd(order[b]));
  }

  /** Compares a row's key with any other. */
  public int compareKey(int row, byte[] other, int from, int to) {
    return Arrays.compareUnsigned(keys(), keyStart(row), keyEnd(row), other, from, to);
  }

  /** Makes a sink hold a row's key. */
  public void copyKey(int row, ByteSink to) {
    to.clear();
    to.put(keys(), keyStart(row), keyEnd(row) - keyStart(row));
  }
}
