package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.RowDecoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** So many rows, encoded end to end. */
public record MemoryRows(Schema schema, Blob rows, int count) implements RowSource {
  @Override
  public long bytes() {
    return rows.bytes().length;
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) {
    return cursor();
  }

  public RowCursor cursor() {
    RowDecoder decoder = new RowDecoder(schema);
    ByteSource in = new ByteSource().reset(rows.bytes(), 0);
    Tuple row = new Tuple(schema);
    return new RowCursor() {
      private int left = count;

      @Override
      public @Nullable Tuple next() {
        if (left == 0) {
          return null;
        }
        left--;
        decoder.decode(in, row);
        return row;
      }
    };
  }
}
