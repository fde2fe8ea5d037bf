package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.JoinType;
import dev.inlay.dataset.internal.rows.Joined;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.error.UsageException;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.value.CommonType;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts two sorted datasets at the same keys, and merges each pair of pieces. */
public record Joining(JoinType type) implements Operation {
  private static final String SUFFIX = "_right";

  @Override
  @SuppressWarnings("ReferenceEquality") // A dataset joined with itself is sorted once.
  public Partitioning combine(List<Partitioning> sides, Planner planner) throws IOException {
    List<Column> keys = keyColumns(sides.get(0), sides.get(1));
    Partitioning left =
        Ordering.sorted(withKeyTypes(sides.get(0), keys), planner, "sort the left side");
    Partitioning right =
        sides.get(1) == sides.get(0)
            ? left
            : Ordering.sorted(withKeyTypes(sides.get(1), keys), planner, "sort the right side");

    List<Column> columns = new ArrayList<>(keys);
    List<Integer> leftOrigins = new ArrayList<>(left.indexPositions());
    List<Integer> rightOrigins = new ArrayList<>(right.indexPositions());
    for (Column column : others(left)) {
      columns.add(column.withNullable(column.nullable() || type == JoinType.OUTER));
      leftOrigins.add(left.schema().position(column.name()));
      rightOrigins.add(-1);
    }
    for (Column column : renameClashes(others(right), left.schema(), planner)) {
      columns.add(column.withNullable(column.nullable() || type != JoinType.INNER));
      leftOrigins.add(-1);
    }
    others(right).forEach(column -> rightOrigins.add(right.schema().position(column.name())));
    Schema schema = Schema.of(columns);

    Sweep lefts = new Sweep(left);
    Sweep rights = new Sweep(right);
    List<Part> parts = new ArrayList<>();
    for (KeyRange range : Sweep.ranges(List.of(left, right))) {
      Part a = lefts.next(range);
      Part b = rights.next(range);
      List<Part> keyGivers = keyGivers(a, b);
      if (!keyGivers.isEmpty()) {
        RowSource joined =
            new Joined(
                rows(a, left),
                rows(b, right),
                schema,
                keys.size(),
                leftOrigins,
                rightOrigins,
                type);
        parts.add(Part.spanning(joined, null, keyGivers, /* sorted= */ true));
      }
    }
    return new Partitioning(schema, left.index(), parts);
  }

  /** The pieces among whose keys the result's are; none if it has no rows. */
  private List<Part> keyGivers(@Nullable Part left, @Nullable Part right) {
    if (type == JoinType.OUTER) {
      return Stream.of(left, right).filter(Objects::nonNull).toList();
    }
    return left == null || (right == null && type == JoinType.INNER) ? List.of() : List.of(left);
  }

  private static RowSource rows(@Nullable Part part, Partitioning side) {
    return part == null ? new Sequence(side.schema(), List.of()) : part.source();
  }

  private static List<Column> others(Partitioning side) {
    return side.schema().columns().stream()
        .filter(column -> !side.index().contains(column.name()))
        .toList();
  }

  /** Many readers of Parquet ignore case, so names that differ in nothing else clash too. */
  private static List<Column> renameClashes(List<Column> columns, Schema left, Planner planner) {
    Set<String> onLeft = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    onLeft.addAll(left.names());
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(onLeft);
    columns.forEach(column -> taken.add(column.name()));
    List<String> clashes = new ArrayList<>();
    List<Column> renamed = new ArrayList<>();
    for (Column column : columns) {
      String name = column.name();
      if (onLeft.contains(name)) {
        clashes.add(name);
        while (!taken.add(name)) {
          name += SUFFIX;
        }
      }
      renamed.add(column.withName(name));
    }
    if (!clashes.isEmpty()) {
      planner.warn(
          "Both sides have %s, so the right side's names end in %s.".formatted(clashes, SUFFIX));
    }
    return renamed;
  }

  private static List<Column> keyColumns(Partitioning left, Partitioning right) {
    List<Integer> matches = left.index().stream().map(right.schema()::find).toList();
    if (left.index().isEmpty() || !matches.equals(right.indexPositions())) {
      throw new UsageException(
          "A join needs the same index on both sides, but the left has %s and the right %s. Use reindex or rename."
              .formatted(left.index(), right.index()));
    }
    List<Column> keys = new ArrayList<>();
    for (String name : left.index()) {
      Column a = left.schema().column(name);
      Column b = right.schema().column(name);
      keys.add(a.withType(commonType(a, b)).withNullable(a.nullable() || b.nullable()));
    }
    return keys;
  }

  private static Type commonType(Column a, Column b) {
    return CommonType.IF_EXACT
        .of(a.type(), b.type())
        .orElseThrow(
            () ->
                new UsageException(
                    "The index column \"%s\" is %s on the left and %s on the right, which cannot be compared."
                        .formatted(a.name(), a.type(), b.type())));
  }

  private static Partitioning withKeyTypes(Partitioning side, List<Column> keys) {
    List<Column> columns = new ArrayList<>(side.schema().columns());
    List<Integer> positions = side.indexPositions();
    for (int i = 0; i < keys.size(); i++) {
      columns.set(positions.get(i), columns.get(positions.get(i)).withType(keys.get(i).type()));
    }
    return Columns.conform(side, Schema.of(columns));
  }
}
