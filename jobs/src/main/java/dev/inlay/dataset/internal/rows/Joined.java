package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.JoinType;
import dev.inlay.dataset.RowCursor;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The merge of two sorted sources. The key's columns come first, and have one type on both sides.
 *
 * @param leftOrigins for each column its position on the left, or -1
 * @param rightOrigins the same on the right
 */
public record Joined(
    RowSource left,
    RowSource right,
    Schema schema,
    int keySize,
    List<Integer> leftOrigins,
    List<Integer> rightOrigins,
    JoinType type)
    implements RowSource {
  @Override
  public List<RowSource> inputs() {
    return List.of(left, right);
  }

  @Override
  public boolean computes() {
    return true;
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) {
    // Only a range of the key drops the same rows from both sides.
    Range range = request.range();
    boolean onKey = range != null && range.positions().stream().allMatch(at -> at < keySize);
    ReadRequest usable = onKey ? request : ReadRequest.of(request.columns());
    ReadRequest withKey = usable.and(IntStream.range(0, keySize).boxed().toList());
    // Outside the range a row may have lost its partner, and no later step must see that.
    return Sliced.keep(new JoinCursor(this, withKey, context), usable.range(), schema);
  }
}
