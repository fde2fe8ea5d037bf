package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Preserves;
import dev.inlay.dataset.internal.rows.Mapped;
import dev.inlay.dataset.internal.rows.Range;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.error.UsageException;
import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's function over each partition. What is null stays as it was, or was not given. */
public record Mapping(
    SerializedValue function,
    @Nullable Schema schema,
    @Nullable List<String> index,
    Preserves preserves,
    @Nullable List<SerializedValue> arguments,
    @Nullable SerializedValue sharedArgument)
    implements Step {
  @Override
  public Partitioning apply(Partitioning layout, Planner planner) {
    Schema columns = schema == null ? layout.schema() : schema;
    Schema keys =
        columns.select(
            index != null
                ? index
                : layout.index().stream().takeWhile(columns.names()::contains).toList());
    KeyEncoder.requireOrdered(keys);
    boolean keepsSizes = preserves == Preserves.SIZES || preserves == Preserves.ALL;
    boolean keepsBounds = preserves == Preserves.BOUNDS || preserves == Preserves.ALL;
    if (keepsBounds) {
      requireSameKeys(layout, keys);
    }
    boolean hasArguments = arguments != null && planner.isExact();
    if (hasArguments && requireNonNull(arguments).size() != layout.parts().size()) {
      throw new UsageException(
          "map has %d arguments for %d partitions."
              .formatted(arguments.size(), layout.parts().size()));
    }
    List<Integer> positions = keys.names().stream().map(columns::position).toList();
    List<Part> parts = new ArrayList<>();
    for (Part before : layout.parts()) {
      Part part =
          (keepsBounds ? before : before.withUnknownKeys())
              .withBounds(key -> key.prefix(keys.size()));
      Long rows = keepsSizes ? part.rows() : null;
      Range bounds =
          part.isBounded()
              ? new Range(positions, new KeyRange(part.lower(), part.upper(), Inclusive.BOTH))
              : null;
      int number = parts.size();
      SerializedValue argument = hasArguments ? requireNonNull(arguments).get(number) : null;
      RowSource mapped =
          new Mapped(
              part.source(), columns, function, number, argument, sharedArgument, rows, bounds);
      parts.add(
          keys.size() == 0
              ? new Part(mapped, rows, Key.of(), Key.of(), true)
              : new Part(mapped, rows, part.lower(), part.upper(), false));
    }
    return new Partitioning(columns, keys.names(), parts);
  }

  private static void requireSameKeys(Partitioning layout, Schema keys) {
    if (!layout.indexStartsWith(keys.names())
        || !keys.columns().stream()
            .allMatch(key -> key.type().equals(layout.schema().column(key.name()).type()))) {
      throw new UsageException(
          "To preserve bounds, the new index (%s) has to be the old one (%s) or a prefix of it."
              .formatted(keys, layout.schema().select(layout.index())));
    }
  }
}
