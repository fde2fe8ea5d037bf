package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sources one after another, each opened when it is reached. */
public record Sequence(Schema schema, List<RowSource> inputs) implements RowSource {
  @Override
  public RowCursor open(ReadRequest request, ReadContext context) {
    Iterator<RowSource> left = inputs.iterator();
    return new RowCursor() {
      private @Nullable RowCursor current;

      @Override
      public @Nullable Tuple next() throws IOException {
        while (current != null || left.hasNext()) {
          if (current == null) {
            current = left.next().open(request, context);
          }
          Tuple row = current.next();
          if (row != null) {
            return row;
          }
          close();
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        RowCursor open = current;
        current = null;
        if (open != null) {
          open.close();
        }
      }
    };
  }
}
