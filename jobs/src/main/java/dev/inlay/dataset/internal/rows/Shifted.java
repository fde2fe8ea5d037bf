package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The input's rows, and in a last column another's value from some rows away.
 *
 * @param neighbours enough of the rows before the input, or after it if the value lies ahead
 */
public record Shifted(
    RowSource input, RowSource neighbours, Schema schema, int column, int distance, boolean ahead)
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
    int last = schema.size() - 1;
    IntUnaryOperator origin = at -> at == last ? -1 : at;
    Copier copier = new Copier(schema, request.columns(), origin);
    // Rows outside the range still lend their values, so none may be dropped.
    ReadRequest ofInput = ReadRequest.of(request.through(origin).columns()).and(List.of(column));
    ReadRequest value = ReadRequest.of(List.of(column));
    RowSource others = request.has(last) ? neighbours : new Sequence(input.schema(), List.of());
    if (ahead) {
      RowCursor later = new Sequence(input.schema(), List.of(others)).open(value, context);
      return new Lead(input.open(ofInput, context), later, copier);
    }
    Tuple recent = new Tuple(ring());
    int next = 0;
    try (RowCursor earlier = others.open(value, context)) {
      for (Tuple row = earlier.next(); row != null; row = earlier.next()) {
        recent.copyValue(next, row, column);
        next = (next + 1) % distance;
      }
    }
    return new Lag(input.open(ofInput, context), recent, next, copier);
  }

  /** One slot for each row of the distance. */
  private Schema ring() {
    Type type = schema.column(column).type();
    return Schema.of(IntStream.range(0, distance).mapToObj(i -> Column.of("" + i, type)).toList());
  }

  private final class Lag extends Relay {
    private final Tuple shifted = new Tuple(schema);
    private final Tuple recent;
    private final Copier copier;
    private int oldest;

    Lag(RowCursor upstream, Tuple recent, int oldest, Copier copier) {
      super(upstream);
      this.recent = recent;
      this.oldest = oldest;
      this.copier = copier;
    }

    @Override
    public @Nullable Tuple next() throws IOException {
      Tuple row = upstream.next();
      if (row == null) {
        return null;
      }
      copier.copy(row, shifted);
      shifted.copyValue(schema.size() - 1, recent, oldest);
      recent.copyValue(oldest, row, column);
      oldest = oldest + 1 == distance ? 0 : oldest + 1;
      return shifted;
    }
  }

  private final class Lead extends Relay {
    private final Tuple shifted = new Tuple(schema);
    private final List<Tuple> waiting = new ArrayList<>();
    private final RowCursor later;
    private final Copier copier;
    private boolean ownRowsEnded;
    private long held;
    private long given;

    /** The rows passed so far: this partition's, its neighbours', and places past the end. */
    private long passed;

    Lead(RowCursor upstream, RowCursor later, Copier copier) {
      super(upstream);
      this.later = later;
      this.copier = copier;
    }

    @Override
    public @Nullable Tuple next() throws IOException {
      Tuple partner = null;
      for (; passed <= given + distance; passed++) {
        partner = advance();
      }
      if (given == held) {
        return null;
      }
      copier.copy(waiting.get(slot(given++)), shifted);
      if (partner == null) {
        shifted.setNull(schema.size() - 1);
      } else {
        shifted.copyValue(schema.size() - 1, partner, column);
      }
      return shifted;
    }

    private @Nullable Tuple advance() throws IOException {
      Tuple row = ownRowsEnded ? null : upstream.next();
      if (row == null) {
        ownRowsEnded = true;
        return later.next();
      }
      if (waiting.size() <= distance) {
        waiting.add(new Tuple(input.schema()));
      }
      waiting.get(slot(held++)).copyFrom(row);
      return row;
    }

    private int slot(long row) {
      return (int) (row % (distance + 1));
    }

    @Override
    public void close() throws IOException {
      try (upstream) {
        later.close();
      }
    }
  }
}
