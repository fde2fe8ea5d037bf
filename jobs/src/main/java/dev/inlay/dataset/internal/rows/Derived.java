package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.RowFunction;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The input's rows, with the column at one position set by a user's function. */
public record Derived(RowSource input, Schema schema, int position, SerializedValue function)
    implements RowSource {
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
    IntUnaryOperator origin = at -> at == position ? -1 : at;
    Copier copier = new Copier(schema, request.columns(), origin);
    RowFunction compute =
        request.has(position) ? context.unpack(function, RowFunction.class) : null;
    ReadRequest ofInput =
        request
            .through(origin)
            .and(compute == null ? List.of() : ReadRequest.all(input.schema()).columns());
    Tuple derived = new Tuple(schema);
    return new Relay(input.open(ofInput, context)) {
      @Override
      public @Nullable Tuple next() throws IOException {
        Tuple row = upstream.next();
        if (row == null) {
          return null;
        }
        copier.copy(row, derived);
        if (compute != null) {
          try {
            derived.set(position, compute.apply(row));
          } catch (RuntimeException e) {
            throw failed("the column \"" + schema.column(position).name() + '"', row, e);
          }
        }
        return derived;
      }
    };
  }
}
