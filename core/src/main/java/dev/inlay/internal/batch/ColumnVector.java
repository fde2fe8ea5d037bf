package dev.inlay.internal.batch;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.internal.codec.WireField;
import dev.inlay.internal.memory.Claims;
import dev.inlay.internal.memory.Footprint;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One column of a {@link Batch}. A value is a long, a double's bits, or one of the {@link Slices}
 * of the batch's bytes. A list, map or struct is a slice of its Avro encoding, even if it is null.
 */
public final class ColumnVector {
  private static final byte[] NO_NULLS = {};

  private final Column column;
  private final Storage storage;
  private final ByteSink bytes;
  private final boolean sliced;
  private final WireField field;

  /** A null's value is 0, or a slice of no bytes. */
  private long[] values = {};

  /** 1 for a null, and 0 elsewhere, also past the last row. Empty until there is a null. */
  private byte[] nulls = NO_NULLS;

  private boolean hasNulls;

  ColumnVector(Column column, ByteSink bytes) {
    this.column = column;
    this.bytes = bytes;
    storage = column.type().storage();
    field = new WireField(column);
    sliced = storage == Storage.BYTES || column.type().kind().isNested();
  }

  public Column column() {
    return column;
  }

  /** Whether the values are slices of {@link #bytes}. */
  public boolean isSliced() {
    return sliced;
  }

  /** Shared by all columns of the batch. */
  public ByteSink bytes() {
    return bytes;
  }

  public long[] values() {
    return values;
  }

  /** False only if no row is null. */
  public boolean hasNulls() {
    return hasNulls;
  }

  public boolean isNull(int row) {
    return hasNulls && nulls[row] != 0;
  }

  /** The marks, 1 for null, to be read if it {@link #hasNulls}. */
  public byte[] nulls() {
    return nulls;
  }

  /** The marks, for a caller that is about to set one. */
  public byte[] nullsToSet() throws DataException {
    if (!hasNulls) {
      if (!column.nullable() && storage != Storage.NONE) {
        throw RowEncoder.notNull(column.name());
      }
      nulls = nulls.length == values.length ? nulls : new byte[values.length];
      hasNulls = true;
    }
    return nulls;
  }

  public void setNull(int row) throws DataException {
    nullsToSet()[row] = 1;
    values[row] = 0;
  }

  /** Copies a tuple's value of this column's type. */
  public void set(int row, Tuple source, int position) throws DataException {
    if (sliced && storage != Storage.BYTES) {
      int start = bytes.size();
      RowEncoder.value(field, source, position, bytes);
      values[row] = Slices.of(start, bytes.size() - start);
    } else if (source.isNull(position)) {
      setNull(row);
    } else if (storage == Storage.LONG) {
      values[row] = source.getLong(position);
    } else if (storage == Storage.DOUBLE) {
      values[row] = Double.doubleToRawLongBits(source.getDouble(position));
    } else {
      setBytes(
          row,
          source.bytesArray(position),
          source.bytesOffset(position),
          source.bytesLength(position));
    }
  }

  /** Copies a value from another batch's column of this type. */
  public void set(int row, ColumnVector source, int sourceRow) throws DataException {
    long value = source.values[sourceRow];
    if (source.isNull(sourceRow)) {
      setNull(row);
    } else if (sliced) {
      setBytes(row, source.bytes.array(), Slices.offset(value), Slices.length(value));
    } else {
      values[row] = value;
    }
  }

  /** Copies so many rows from another batch's column of this type. */
  public void copy(int at, ColumnVector source, int from, int rows) throws DataException {
    System.arraycopy(source.values, from, values, at, rows);
    if (sliced) {
      Slices.move(values, at, at + rows, source.bytes.array(), bytes);
    }
    if (source.hasNulls && (column.nullable() || storage == Storage.NONE)) {
      System.arraycopy(source.nulls, from, nullsToSet(), at, rows);
    } else if (source.hasNulls && IntStream.range(from, from + rows).anyMatch(source::isNull)) {
      throw RowEncoder.notNull(column.name());
    }
  }

  private void setBytes(int row, byte[] source, int offset, int length) {
    // The buffer exists twice while it grows.
    Footprint.claimRow(Claims.Use.ROWS, length, 2);
    values[row] = Slices.of(bytes.size(), length);
    bytes.put(source, offset, length);
  }

  /** Gives a tuple a row's value. Text is lent until the batch changes. */
  public void get(int row, Tuple target, int position) {
    long value = values[row];
    if (isNull(row)) {
      target.setNull(position);
    } else if (storage == Storage.LONG) {
      target.setLong(position, value);
    } else if (storage == Storage.DOUBLE) {
      target.setDouble(position, Double.longBitsToDouble(value));
    } else if (storage == Storage.BYTES) {
      target.borrowBytes(position, bytes.array(), Slices.offset(value), Slices.length(value));
    } else {
      RowDecoder.value(
          field, new ByteSource().reset(bytes.array(), Slices.offset(value)), target, position);
    }
  }

  /** Copies the values that are not null of the rows {@code order[from..to)}, and counts them. */
  public int gather(int[] order, int from, int to, long[] target, int at) {
    long[] source = values;
    if (!hasNulls) {
      for (int i = from; i < to; i++) {
        target[at - from + i] = source[order[i]];
      }
      return to - from;
    }
    byte[] marks = nulls;
    int next = at;
    for (int i = from; i < to; i++) {
      target[next] = source[order[i]];
      next += 1 - marks[order[i]];
    }
    return next - at;
  }

  /** Moves so many values, which lie together at {@code from}, to the rows that are not null. */
  public void spread(int from, int to, int present) {
    int next = from + present - 1;
    for (int row = to - 1; row > next; row--) {
      int mark = nulls[row];
      values[row] = values[Math.max(next, from)] & (mark - 1);
      next -= 1 - mark;
    }
  }

  /** Takes back the nulls of rows that were set, but will not be added. */
  public static void forget(ColumnVector[] columns, int from, int to) {
    for (ColumnVector column : columns) {
      column.forget(from, to);
    }
  }

  private void forget(int from, int to) {
    if (hasNulls) {
      Arrays.fill(nulls, from, to, (byte) 0);
    }
  }

  void clear(int rows) {
    forget(0, rows);
    hasNulls = false;
  }

  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
    nulls = hasNulls ? Arrays.copyOf(nulls, rows) : NO_NULLS;
  }
}
