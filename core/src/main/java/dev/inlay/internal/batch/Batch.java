package dev.inlay.internal.batch;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Rows held column by column. It owns its bytes, grows as rows are added, and is cleared to be used
 * again. Work on it is a small loop for each column, which knows its type and compiles early.
 */
public final class Batch {
  /** Readers add at most so many rows at a time, and about this many values. */
  private static final int STEP_ROWS = 1024;

  private static final int STEP_VALUES = 1 << 15;

  private final Schema schema;
  private final ColumnVector[] columns;
  private final ByteSink bytes = new ByteSink();
  private int size;
  private int capacity;

  public Batch(Schema schema) {
    this.schema = schema;
    columns = new ColumnVector[schema.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new ColumnVector(schema.column(i), bytes);
    }
  }

  public Schema schema() {
    return schema;
  }

  /** Do not change the array. */
  public ColumnVector[] columns() {
    return columns;
  }

  public ColumnVector[] columns(List<String> names) {
    return Arrays.stream(schema.positions(names))
        .mapToObj(position -> columns[position])
        .toArray(ColumnVector[]::new);
  }

  public int size() {
    return size;
  }

  /** What the rows take in memory. */
  public long byteCount() {
    return (long) size * Math.max(1, columns.length) * Long.BYTES + bytes.size();
  }

  /** The bytes of one row's text and nested values. */
  public long slicedBytes(int row) {
    long total = 0;
    for (ColumnVector column : columns) {
      total += column.isSliced() ? Slices.length(column.values()[row]) : 0;
    }
    return total;
  }

  public void clear() {
    for (ColumnVector column : columns) {
      column.clear(size);
    }
    bytes.clear();
    size = 0;
  }

  /** Makes room for so many more rows, which count once they are {@link #added}. */
  public void reserve(int rows) {
    if (rows > capacity - size) {
      capacity = Math.max(size + rows, capacity + capacity / 2);
      for (ColumnVector column : columns) {
        column.resize(capacity);
      }
    }
  }

  /** Counts rows whose values have been set after the last row. */
  public void added(int rows) {
    size += rows;
  }

  /** Adds a copy of a row of these types. If it is refused, nothing of it is added. */
  public void add(Tuple row) throws DataException {
    reserve(1);
    try {
      for (int i = 0; i < columns.length; i++) {
        columns[i].set(size, row, i);
      }
    } catch (DataException e) {
      ColumnVector.forget(columns, size, size + 1);
      throw e;
    }
    size++;
  }

  /** Adds a copy of another batch's row. */
  public void add(Batch source, int row) throws DataException {
    reserve(1);
    for (int i = 0; i < columns.length; i++) {
      columns[i].set(size, source.columns[i], row);
    }
    size++;
  }

  /** Adds some of a reader's next rows, and returns how many. See {@link BatchReader} for none. */
  public int add(BatchReader reader) throws IOException {
    return add(reader, STEP_ROWS);
  }

  /** As the other, but at most so many. */
  public int add(BatchReader reader, int limit) throws IOException {
    int most = Math.max(1, Math.min(limit, STEP_VALUES / Math.max(1, columns.length)));
    reserve(most);
    int rows = reader.read(columns, size, most);
    size += rows;
    return rows;
  }

  /** Fills a tuple, whose text is good until the batch changes. */
  public void get(int row, Tuple target) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].get(row, target, i);
    }
  }
}
