package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.input.internal.ScanPlan;
import dev.inlay.input.internal.SplitReader;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A split of any input, which carries its plan.
 *
 * @param windows small parts of it that stand for it in a sample; none if it is read whole
 */
public record InputRows(Schema schema, TupleSplit split, List<RowSource> windows)
    implements RowSource {
  private static final long LEAST_WINDOW_BYTES = 256 << 10;
  private static final int MOST_TILES = 4096;
  private static final int TILES_PER_WINDOW = 16;

  /** An input's splits of about this size, in order. */
  public static List<RowSource> of(ScanPlan plan, long splitBytes) throws IOException {
    long tileBytes = Math.max(LEAST_WINDOW_BYTES, plan.bytes() / MOST_TILES);
    List<TupleSplit> tiles =
        plan.bytes() <= splitBytes / 4 ? List.of() : plan.forSampling().standaloneSplits(tileBytes);
    List<RowSource> sources = new ArrayList<>();
    int tile = 0;
    long untiled = 0;
    for (TupleSplit split : plan.standaloneSplits(splitBytes)) {
      List<RowSource> windows = new ArrayList<>();
      for (untiled += split.getLength(); untiled > 0 && tile < tiles.size(); tile++) {
        untiled -= tiles.get(tile).getLength();
        if (tile % TILES_PER_WINDOW == 0) {
          windows.add(new InputRows(plan.schema(), tiles.get(tile), List.of()));
        }
      }
      sources.add(new InputRows(plan.schema(), split, windows));
    }
    return sources;
  }

  @Override
  public long sampledBytes() {
    return windows.isEmpty() ? bytes() : new Sequence(schema, windows).bytes();
  }

  @Override
  public long bytes() {
    return split.getLength();
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    if (!windows.isEmpty() && context.conf().getBoolean(ReadContext.SAMPLING, false)) {
      return new Sequence(schema, windows).open(request, context);
    }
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
