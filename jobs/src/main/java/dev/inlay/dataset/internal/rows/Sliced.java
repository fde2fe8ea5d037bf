package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.internal.value.RangeFilter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows in a range. */
public record Sliced(RowSource input, Range range) implements RowSource {
  @Override
  public Schema schema() {
    return input.schema();
  }

  @Override
  public List<RowSource> inputs() {
    return List.of(input);
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    return keep(input.open(request.within(range), context), range, schema());
  }

  /** The rows in a range; all if there is none. */
  static RowCursor keep(RowCursor rows, @Nullable Range range, Schema schema) {
    if (range == null) {
      return rows;
    }
    RangeFilter test = range.filter(schema);
    return new Relay(rows) {
      @Override
      public @Nullable Tuple next() throws IOException {
        Tuple row = upstream.next();
        while (row != null && !test.contains(row)) {
          row = upstream.next();
        }
        return row;
      }
    };
  }
}
