package dev.inlay.input;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.scan.SequentialReader;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Scan}, in order, without MapReduce. Files are opened as they are reached.
 * Not thread-safe.
 *
 * <p>If an inferred type proves too narrow for a late value, the column widens and reading goes on
 * from that row: {@link #schema} changes, later tuples carry the new schema, and {@link #warnings}
 * says so. A declared type never changes.
 */
public final class TupleReader implements Closeable {
  private static final int ROWS_IN_PLACE_OF_A_GROUP = 65_536;

  private final SequentialReader rows;

  /** A row that was read only to find that it starts the next chunk. */
  private @Nullable Tuple ahead;

  TupleReader(SequentialReader rows) {
    this.rows = rows;
  }

  /** The columns of the latest row, or before that of the first. */
  public Schema schema() {
    return rows.schema();
  }

  /** What the user should know so far, each a sentence. */
  public List<String> warnings() {
    return rows.warnings();
  }

  /** The records counted so far. */
  public long count(InputCounter counter) {
    return rows.count(counter);
  }

  /** The next row, which is good until the next call; or null after the last. */
  public @Nullable Tuple next() throws IOException {
    Tuple row = ahead;
    ahead = null;
    return row != null ? row : rows.next();
  }

  /**
   * Copies of the next rows, all of one schema. There are fewer only at the end or before a column
   * widens, and none after the last row.
   */
  public List<Tuple> nextChunk(int count) throws IOException {
    if (count < 1) {
      throw new UsageException("A chunk has at least one row, not " + count + ".");
    }
    List<Tuple> chunk = new ArrayList<>();
    for (Tuple row; chunk.size() < count && (row = next()) != null; ) {
      if (!chunk.isEmpty() && !row.schema().equals(chunk.get(0).schema())) {
        ahead = row;
        break;
      }
      chunk.add(row.copy());
    }
    return chunk;
  }

  /**
   * Copies of the rows up to the end of a Parquet row group, or none after the last row. A format
   * without row groups gives up to 65,536 rows of one file.
   */
  public List<Tuple> nextRowGroup() throws IOException {
    List<Tuple> chunk = new ArrayList<>();
    Tuple row = next();
    int file = rows.fileNumber();
    long group = rows.block();
    Schema schema = schema();
    while (row != null
        && rows.fileNumber() == file
        && rows.block() == group
        && row.schema().equals(schema)
        && (group >= 0 || chunk.size() < ROWS_IN_PLACE_OF_A_GROUP)) {
      chunk.add(row.copy());
      row = next();
    }
    ahead = row;
    return chunk;
  }

  @Override
  public void close() throws IOException {
    ahead = null;
    rows.close();
  }
}
