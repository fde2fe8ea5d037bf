package dev.inlay.dataset;

import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.dataset.internal.rows.MemoryRows;
import dev.inlay.dataset.internal.rows.SchemaCheck;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory. Immutable and compact: a row is decoded each time that it is asked for. A table
 * may take an eighth of the heap, and at most 1 GiB.
 *
 * <pre>{@code
 * Table stars = Table.builder(Schema.parse("id:long,name:string")).addValues(1, "Vega").build();
 * Dataset.of(conf, stars, "id").write(new Path("stars"));
 * }</pre>
 */
public final class Table {
  private static final long MOST_BYTES = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 8);

  private final Schema schema;
  private final MemoryRows content;
  private final int[] starts;
  private final RowDecoder decoder;

  private Table(Schema schema, byte[] bytes, int[] starts) {
    this.schema = schema;
    this.starts = starts;
    content = new MemoryRows(schema, new Blob(bytes), starts.length);
    decoder = new RowDecoder(schema);
  }

  /** Starts a table with these columns. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  /** Copies of these rows, which have the schema's names and types. */
  public static Table of(Schema schema, Iterable<Tuple> rows) {
    Builder table = builder(schema);
    rows.forEach(table::add);
    return table.build();
  }

  /** The rows that a cursor has left. It stays open. */
  public static Table from(Schema schema, RowCursor rows) throws IOException {
    Builder table = builder(schema);
    for (Tuple row = rows.next(); row != null; row = rows.next()) {
      table.add(row);
    }
    return table.build();
  }

  /** The columns. */
  public Schema schema() {
    return schema;
  }

  /** The number of rows. */
  public int size() {
    return starts.length;
  }

  /** The row at a position from 0, as a new tuple that the caller may keep and change. */
  public Tuple row(int position) {
    Tuple row = new Tuple(schema);
    decoder.decode(new ByteSource().reset(content.rows().bytes(), starts[position]), row);
    return row;
  }

  /** A view of every {@link #row}. */
  public List<Tuple> rows() {
    return new AbstractList<>() {
      @Override
      public Tuple get(int position) {
        return row(position);
      }

      @Override
      public int size() {
        return starts.length;
      }
    };
  }

  /** A column's values, as {@link Tuple#get} gives them. */
  public List<@Nullable Object> column(String name) {
    int position = schema.position(name);
    List<@Nullable Object> values = new ArrayList<>(size());
    rows().forEach(row -> values.add(row.get(position)));
    return Collections.unmodifiableList(values);
  }

  /** The rows in one reused tuple. */
  public RowCursor cursor() {
    return content.cursor();
  }

  MemoryRows content() {
    return content;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table that && schema.equals(that.schema) && rows().equals(that.rows());
  }

  @Override
  public int hashCode() {
    return 31 * schema.hashCode() + rows().hashCode();
  }

  @Override
  public String toString() {
    return size() + " rows of " + schema;
  }

  /** Gathers a table's rows. */
  public static final class Builder {
    private final Schema schema;
    private final RowEncoder encoder;
    private final SchemaCheck check;
    private final ByteSink bytes = new ByteSink();
    private int[] starts = new int[16];
    private int size;

    private Builder(Schema schema) {
      this.schema = schema;
      encoder = new RowEncoder(schema);
      check = new SchemaCheck(schema);
    }

    /** Adds a row of one value for each column, as {@link Tuple#set} takes them. */
    public Builder addValues(@Nullable Object... values) {
      return add(Tuple.of(schema, values));
    }

    /**
     * Adds a copy of a row.
     *
     * @throws UsageException if it does not fit the schema, or the table has grown too large
     */
    public Builder add(Tuple row) {
      check.require(row);
      int start = bytes.size();
      if (start + (long) size * Integer.BYTES > MOST_BYTES) {
        throw new UsageException(
            "A table in memory may take %s with this heap, which %d rows have filled. Keep the rows in a Dataset."
                .formatted(ByteSizes.format(MOST_BYTES), size));
      }
      try {
        encoder.encode(row, bytes);
      } catch (DataException e) {
        bytes.setSize(start);
        throw new UsageException(String.valueOf(e.getMessage()), e);
      }
      if (size == starts.length) {
        starts = Arrays.copyOf(starts, 2 * size);
      }
      starts[size++] = start;
      return this;
    }

    /** The table as it stands. The builder may be used further. */
    public Table build() {
      return new Table(schema, bytes.toArray(), Arrays.copyOf(starts, size));
    }
  }
}
