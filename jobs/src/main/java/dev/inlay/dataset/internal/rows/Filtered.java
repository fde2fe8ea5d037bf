package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.RowPredicate;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that pass a user's test. */
public record Filtered(RowSource input, SerializedValue predicate) implements RowSource {
  @Override
  public Schema schema() {
    return input.schema();
  }

  @Override
  public List<RowSource> inputs() {
    return List.of(input);
  }

  @Override
  public boolean computes() {
    return true;
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    RowPredicate test = context.unpack(predicate, RowPredicate.class);
    return new Relay(input.open(request.and(ReadRequest.all(schema()).columns()), context)) {
      @Override
      public @Nullable Tuple next() throws IOException {
        for (Tuple row = upstream.next(); row != null; row = upstream.next()) {
          try {
            if (test.test(row)) {
              return row;
            }
          } catch (RuntimeException e) {
            throw failed("filter", row, e);
          }
        }
        return null;
      }
    };
  }
}
