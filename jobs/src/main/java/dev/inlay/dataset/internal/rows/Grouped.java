package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;

/**
 * The key and the folds of each group. Only so many groups are held, and then all are given out: so
 * sorted rows give whole groups, and others give partial ones that have to be merged.
 *
 * @param sorted whether the input is sorted by the key, so that one group is enough
 */
public record Grouped(
    RowSource input, Schema schema, List<Integer> keys, List<Fold> folds, boolean sorted)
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
    ReadRequest ofInput =
        request
            .through(at -> at < keys.size() ? keys.get(at) : -1)
            .and(keys)
            .and(folds.stream().flatMap(fold -> fold.columns().stream()).toList());
    // Outside the range a group may have lost rows, and no later step must see that.
    return Sliced.keep(
        new GroupCursor(this, input.open(ofInput, context)), request.range(), schema);
  }
}
