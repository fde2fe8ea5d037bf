package dev.inlay.input.internal.reader;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Gives nulls, or other constants, for the columns that a file lacks. */
public final class PaddingReader extends ForwardingReader implements BulkRows {
  private final Tuple stored;
  private final Tuple constants;

  /** For each wanted column, its position among the source's; or -1. */
  private final int[] origins;

  private PaddingReader(RowReader source, Schema present, Tuple wanted) {
    super(source);
    stored = new Tuple(present);
    constants = wanted;
    origins = wanted.schema().names().stream().mapToInt(present.names()::indexOf).toArray();
  }

  /**
   * Takes a reader of those of the wanted columns that the file has, and a row with the others'
   * values.
   */
  public static RowReader of(RowReader source, Schema present, Tuple wanted) {
    return present.size() == wanted.size() ? source : new PaddingReader(source, present, wanted);
  }

  /** The wanted columns that a file has. It may lack only those that can be null. */
  public static Schema present(Schema wanted, Predicate<String> has, String file)
      throws DataException {
    List<Column> present = new ArrayList<>();
    for (Column column : wanted.columns()) {
      if (has.test(column.name())) {
        present.add(column);
      } else if (!column.nullable()) {
        throw new DataException(
            "%s has no column \"%s\", which is declared not null.".formatted(file, column.name()));
      }
    }
    return present.size() == wanted.size() ? wanted : Schema.of(present);
  }

  @Override
  public boolean next(Tuple row) throws IOException {
    if (!source.next(stored)) {
      return false;
    }
    for (int i = 0; i < origins.length; i++) {
      if (origins[i] < 0) {
        row.copyValue(i, constants, i);
      } else {
        row.copyValue(i, stored, origins[i]);
      }
    }
    return true;
  }

  @Override
  public int peek(ColumnVector[] columns, int at, int most) throws IOException {
    if (!(source instanceof BulkRows bulk)) {
      return 0;
    }
    ColumnVector[] present =
        IntStream.range(0, origins.length)
            .filter(i -> origins[i] >= 0)
            .mapToObj(i -> columns[i])
            .toArray(ColumnVector[]::new);
    int rows = bulk.peek(present, at, most);
    for (int i = 0; i < origins.length; i++) {
      for (int row = at; origins[i] < 0 && row < at + rows; row++) {
        columns[i].set(row, constants, i);
      }
    }
    return rows;
  }

  @Override
  public void skip(int rows) {
    ((BulkRows) source).skip(rows);
  }
}
