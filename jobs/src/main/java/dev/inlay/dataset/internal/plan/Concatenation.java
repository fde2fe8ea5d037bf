package dev.inlay.dataset.internal.plan;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Datasets end to end. Columns match by name, and their types widen where that loses nothing. */
public final class Concatenation implements Operation {
  @Override
  public Partitioning combine(List<Partitioning> layouts, Planner planner) {
    Partitioning first = layouts.get(0);
    Schema schema = first.schema();
    for (int i = 1; i < layouts.size(); i++) {
      String other = "dataset " + (i + 1);
      schema = unify(schema, "dataset 1", layouts.get(i).schema(), other);
      if (!layouts.get(i).index().equals(first.index())) {
        throw new UsageException(
            "The index of dataset 1 is %s, and that of %s is %s. Make them the same with reindex."
                .formatted(first.index(), other, layouts.get(i).index()));
      }
    }
    List<Part> parts = new ArrayList<>();
    for (Partitioning layout : layouts) {
      parts.addAll(Columns.conform(layout, schema).parts());
    }
    return new Partitioning(schema, first.index(), parts);
  }

  @Override
  public Collection<String> columnsUsed(Partitioning input, Set<String> wanted) {
    return wanted;
  }

  /** The columns of the first schema, wide enough for both. The names are for messages. */
  public static Schema unify(Schema first, String firstName, Schema second, String secondName) {
    if (!Set.copyOf(first.names()).equals(Set.copyOf(second.names()))) {
      throw new UsageException(
          "The columns differ: only %s has %s, and only %s has %s. Use rename or select first."
              .formatted(firstName, only(first, second), secondName, only(second, first)));
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : first.columns()) {
      Column other = second.column(column.name());
      Optional<Type> type = column.type().widen(other.type());
      boolean unitsClash =
          !column.unit().isEmpty()
              && !other.unit().isEmpty()
              && !column.unit().equals(other.unit());
      if (type.isEmpty() || unitsClash) {
        throw new UsageException(
            "The columns differ: %s has %s, and %s has %s."
                .formatted(firstName, column, secondName, other));
      }
      columns.add(column.withType(type.get()).withNullable(column.nullable() || other.nullable()));
    }
    return Schema.of(columns);
  }

  private static List<String> only(Schema these, Schema others) {
    Set<String> shared = Set.copyOf(others.names());
    return these.names().stream().filter(name -> !shared.contains(name)).toList();
  }

  @Override
  public boolean keepsRows() {
    return true;
  }
}
