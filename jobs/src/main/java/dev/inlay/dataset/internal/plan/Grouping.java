package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.Aggregate;
import dev.inlay.dataset.internal.rows.Fold;
import dev.inlay.dataset.internal.rows.Grouped;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Aggregates sorted rows in one pass, and others in two: each partition, then their results. */
public record Grouping(List<String> columns, List<Aggregate> aggregates) implements Step {
  private static final int SUM_DIGITS = 38;

  /** The folds of one pass, and the columns that they fill after the key's. */
  private record Pass(List<Column> columns, List<Fold> folds) {
    Pass(Schema keys) {
      this(new ArrayList<>(keys.columns()), new ArrayList<>());
    }

    void add(Column result, Fold.Operation operation, int column) {
      columns.add(result);
      folds.add(new Fold(operation, column));
    }

    /** Adds a column that only the next pass reads. Its name is longer than any before it. */
    void addPartial(Type type, Fold.Operation operation, int column) {
      int longest = columns.stream().mapToInt(each -> each.name().length()).max().orElse(0);
      add(Column.of("_".repeat(longest + 1), type), operation, column);
    }

    Partitioning over(Partitioning input, List<Part> parts, boolean sorted) {
      Schema schema = Schema.of(columns);
      List<Integer> keys = input.indexPositions();
      List<Part> grouped = new ArrayList<>();
      for (Part part : parts) {
        RowSource groups = new Grouped(part.source(), schema, keys, folds, sorted);
        grouped.add(new Part(groups, null, part.lower(), part.upper(), sorted));
      }
      return new Partitioning(schema, input.index(), grouped);
    }
  }

  @Override
  public Partitioning apply(Partitioning layout, Planner planner) throws IOException {
    if (columns.isEmpty() && aggregates.isEmpty()) {
      throw new UsageException("Name a column to group by, or an aggregate.");
    }
    Partitioning keyed = layout.withIndex(columns);
    Schema keys = keyed.schema().select(keyed.index());
    Pass whole = new Pass(keys);
    Pass partial = new Pass(keys);
    Pass merging = new Pass(keys);
    aggregates.forEach(aggregate -> plan(aggregate, keyed.schema(), whole, partial, merging));

    boolean oneTaskForAll = columns.isEmpty() && keyed.parts().size() > 1;
    Partitioning sorted = oneTaskForAll ? null : Ordering.withoutShuffle(keyed);
    if (sorted != null) {
      return finish(whole, sorted);
    }
    // A shuffle would read everything twice, for its sample. Partial groups are mostly few, and
    // those of rows that came in order need no shuffle at all.
    Partitioning partials =
        planner.store(
            partial.over(keyed, keyed.parts(), /* sorted= */ false), "aggregate each partition");
    return finish(
        merging,
        Ordering.sorted(partials, planner, "bring groups together, unless they are in order"));
  }

  @Override
  public Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
    return Stream.concat(
            columns.stream(), aggregates.stream().map(Aggregate::column).filter(Objects::nonNull))
        .map(name -> input.schema().column(name).name())
        .toList();
  }

  private Partitioning finish(Pass pass, Partitioning sorted) {
    List<Part> parts = new ArrayList<>();
    if (columns.isEmpty()) {
      parts.add(Part.unindexed(sorted.source()));
    } else {
      Sweep sweep = new Sweep(sorted);
      Sweep.ranges(List.of(sorted)).stream()
          .map(sweep::next)
          .filter(Objects::nonNull)
          .forEachOrdered(parts::add);
    }
    return pass.over(sorted, parts, /* sorted= */ true);
  }

  private static void plan(
      Aggregate aggregate, Schema input, Pass whole, Pass partial, Pass merging) {
    String name = aggregate.column();
    int at = name == null ? -1 : input.position(name);
    Column result =
        aggregate.operation() == Aggregate.Operation.COUNT
            ? Column.of(aggregate.name(), Type.LONG)
            : resultOf(aggregate, input.column(at));
    Fold.Operation operation = Fold.Operation.valueOf(aggregate.operation().name());
    whole.add(result, operation, at);
    int between = partial.columns.size();
    if (operation == Fold.Operation.MEAN) {
      partial.addPartial(Type.DOUBLE, Fold.Operation.REAL_SUM, at);
      partial.addPartial(Type.LONG, Fold.Operation.COUNT, at);
      merging.add(result, Fold.Operation.MERGED_MEAN, between);
    } else {
      partial.addPartial(result.type(), operation, at);
      merging.add(
          result,
          operation == Fold.Operation.COUNT ? Fold.Operation.MERGED_COUNT : operation,
          between);
    }
  }

  private static Column resultOf(Aggregate aggregate, Column column) {
    Type type = column.type();
    Kind kind = type.kind();
    boolean sum = aggregate.operation() == Aggregate.Operation.SUM;
    if (!sum && aggregate.operation() != Aggregate.Operation.MEAN) {
      KeyEncoder.requireOrdered(Schema.of(column));
    } else if (sum && (kind == Kind.DECIMAL || kind == Kind.ULONG)) {
      type =
          Type.decimal(
              type.precision() > SUM_DIGITS ? Type.MAX_DECIMAL_DIGITS : SUM_DIGITS, type.scale());
    } else if (kind.isInteger() || kind == Kind.NULL) {
      type = sum ? Type.LONG : Type.DOUBLE;
    } else if (kind == Kind.DECIMAL || type.storage() == Storage.DOUBLE) {
      type = Type.DOUBLE;
    } else if (!sum || kind != Kind.DURATION) {
      throw new UsageException(
          "\"%s\" is of type %s, which has no %s."
              .formatted(column.name(), type, sum ? "sum" : "mean"));
    }
    return Column.of(aggregate.name(), type).withUnit(column.unit());
  }
}
