package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.input.internal.SplitReader;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A split of any input, which carries its plan. */
public record InputRows(Schema schema, TupleSplit split) implements Source {
  @Override
  public long bytes() {
    return split.getLength();
  }

  @Override
  public RowCursor open(Need need, ReadContext context) throws IOException {
    SplitReader reader = new SplitReader();
    reader.initialize(split, context.task());
    return new RowCursor() {
      @Override
      public @Nullable Tuple next() throws IOException {
        context.countRow();
        return reader.nextKeyValue() ? reader.getCurrentKey() : null;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
