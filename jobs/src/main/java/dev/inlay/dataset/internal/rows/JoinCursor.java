package dev.inlay.dataset.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.JoinType;
import dev.inlay.dataset.RowCursor;
import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.job.internal.sort.RowBuffer;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks both sides of a join in step. Only the right side's rows of one key are held. */
final class JoinCursor implements RowCursor {
  /** A task may run several joins beside its writer. */
  private static final int MEMORY_SHARES = 16;

  private final Side left;
  private final Side right;
  private final JoinType type;
  private final ReadContext context;
  private final Tuple joined;
  private final Copier partnerColumns;
  private final RowBuffer partners;
  private boolean started;
  private boolean pairing;

  /** The side whose row was last given out alone, and is still in use. */
  private @Nullable Side spent;

  JoinCursor(Joined join, ReadRequest request, ReadContext context) {
    this.context = context;
    type = join.type();
    left = new Side(join, join.left(), join.leftOrigins(), request, context);
    right = new Side(join, join.right(), join.rightOrigins(), request, context);
    joined = new Tuple(join.schema());
    partnerColumns =
        new Copier(
            join.schema(),
            request.columns(),
            at -> at < join.keySize() ? -1 : join.rightOrigins().get(at));
    long memory = TaskMemory.of(context.conf()) / MEMORY_SHARES;
    partners = new RowBuffer(join.right().schema(), memory, context.task());
  }

  @Override
  public @Nullable Tuple next() throws IOException {
    context.countRow();
    if (!started) {
      started = true;
      left.advance();
      right.advance();
    }
    while (true) {
      if (pairing && nextPair()) {
        return joined;
      }
      if (spent != null) {
        spent.advance();
        spent = null;
      }
      boolean leftMatters = left.row != null && (right.row != null || type != JoinType.INNER);
      if (!leftMatters && (right.row == null || type != JoinType.OUTER)) {
        return null;
      }
      int order = left.row == null ? 1 : right.row == null ? -1 : compare(left.key, right.key);
      if (order == 0 && !left.hasNullInKey()) {
        gatherPartners();
        continue;
      }
      spent = order <= 0 ? left : right;
      if (type == JoinType.OUTER || (type == JoinType.LEFT && order <= 0)) {
        joined.clear();
        spent.copyTo(joined);
        return joined;
      }
    }
  }

  private void gatherPartners() throws IOException {
    partners.clear();
    do {
      partners.add(requireNonNull(right.row));
    } while (right.advance());
    partners.rewind();
    left.copyTo(joined);
    pairing = true;
  }

  private boolean nextPair() throws IOException {
    Tuple partner = partners.next();
    if (partner == null) {
      pairing = left.advance();
      if (!pairing) {
        return false;
      }
      left.copyTo(joined);
      partners.rewind();
      partner = requireNonNull(partners.next());
    }
    partnerColumns.copy(partner, joined);
    return true;
  }

  private static int compare(ByteSink a, ByteSink b) {
    return Arrays.compareUnsigned(a.array(), 0, a.size(), b.array(), 0, b.size());
  }

  @Override
  public void close() throws IOException {
    try (partners;
        left.rows) {
      right.rows.close();
    }
  }

  private static final class Side {
    final RowCursor rows;
    @Nullable Tuple row;
    ByteSink key = new ByteSink();
    private ByteSink previousKey = new ByteSink();
    private final int[] keyPositions;
    private final KeyEncoder encoder;
    private final Copier columns;

    Side(
        Joined join,
        RowSource source,
        List<Integer> origins,
        ReadRequest request,
        ReadContext context) {
      Schema schema = source.schema();
      List<String> keyNames =
          origins.subList(0, join.keySize()).stream().map(at -> schema.column(at).name()).toList();
      keyPositions = schema.positions(keyNames);
      encoder = new KeyEncoder(schema, keyNames);
      columns = new Copier(join.schema(), request.columns(), origins::get);
      // A sequence opens nothing before its first row, so there is nothing to close on a failure.
      rows = new Sequence(schema, List.of(source)).open(request.through(origins::get), context);
    }

    /** Moves on, and says whether the key stayed the same. */
    boolean advance() throws IOException {
      row = rows.next();
      if (row == null) {
        return false;
      }
      ByteSink free = previousKey;
      previousKey = key;
      key = free;
      key.clear();
      encoder.encode(row, key);
      int order = compare(previousKey, key);
      if (order > 0) {
        throw new DataException(
            "A dataset's manifest calls it sorted, but the key %s is out of order. Check it with inlay verify."
                .formatted(Key.from(row, keyPositions)));
      }
      return order == 0;
    }

    boolean hasNullInKey() {
      for (int position : keyPositions) {
        if (requireNonNull(row).isNull(position)) {
          return true;
        }
      }
      return false;
    }

    void copyTo(Tuple joined) {
      columns.copy(requireNonNull(row), joined);
    }
  }
}
