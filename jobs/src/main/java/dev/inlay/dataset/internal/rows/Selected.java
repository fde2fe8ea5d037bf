package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Columns of the input in another order, perhaps under other names or of wider types. One whose
 * origin is -1 stays null.
 */
public record Selected(RowSource input, Schema schema, List<Integer> origins) implements RowSource {
  @Override
  public List<RowSource> inputs() {
    return List.of(input);
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    Schema before = input.schema();
    IntUnaryOperator unchanged =
        at ->
            origins.get(at) >= 0
                    && before.column(origins.get(at)).type().equals(schema.column(at).type())
                ? origins.get(at)
                : -1;
    Copier copier = new Copier(schema, request.columns(), unchanged);
    List<Integer> widened =
        request.columns().stream()
            .filter(at -> origins.get(at) >= 0 && unchanged.applyAsInt(at) < 0)
            .toList();
    Cast[] casts =
        widened.stream()
            .map(at -> new Cast(before, origins.get(at), schema, at))
            .toArray(Cast[]::new);
    ReadRequest ofInput =
        request.through(unchanged).and(widened.stream().map(origins::get).toList());
    Tuple selected = new Tuple(schema);
    return new Relay(input.open(ofInput, context)) {
      @Override
      public @Nullable Tuple next() throws IOException {
        Tuple row = upstream.next();
        if (row == null) {
          return null;
        }
        copier.copy(row, selected);
        for (Cast cast : casts) {
          cast.apply(row, selected);
        }
        return selected;
      }
    };
  }
}
