package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.Derived;
import dev.inlay.dataset.internal.rows.Filtered;
import dev.inlay.dataset.internal.rows.Selected;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.value.Bounds;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The steps that work on one row at a time. */
public final class Columns {
  private Columns() {}

  public static Partitioning select(Partitioning layout, List<String> names) {
    if (names.isEmpty()) {
      throw new UsageException("Select at least one column.");
    }
    Schema schema = layout.schema().select(names);
    List<String> index = layout.index().stream().takeWhile(schema.names()::contains).toList();
    return conform(layout.withIndex(index), schema);
  }

  public static Partitioning rename(Partitioning layout, Map<String, String> changes) {
    Schema before = layout.schema();
    List<Column> columns = new ArrayList<>(before.columns());
    // Refuses two spellings of one name.
    before.select(List.copyOf(changes.keySet()));
    changes.forEach(
        (old, name) -> columns.set(before.position(old), before.column(old).withName(name)));
    Schema schema = Schema.of(columns);
    List<Integer> origins = IntStream.range(0, schema.size()).boxed().toList();
    return new Partitioning(
        schema,
        layout.indexPositions().stream().map(at -> schema.column(at).name()).toList(),
        layout.parts().stream()
            .map(part -> part.withSource(new Selected(part.source(), schema, origins)))
            .toList());
  }

  /** Gives rows the columns of a schema, found by name and perhaps wider. It has the index's. */
  public static Partitioning conform(Partitioning layout, Schema schema) {
    if (schema.equals(layout.schema())) {
      return layout;
    }
    List<Integer> origins = schema.names().stream().map(layout.schema()::position).toList();
    Schema keys = schema.select(layout.index());
    return layout.mapParts(
        schema,
        part ->
            part.withSource(new Selected(part.source(), schema, origins))
                .withBounds(key -> Bounds.widen(key, keys)));
  }

  /**
   * Gives rows that have some of a schema's columns all of them. The others are never looked at.
   */
  static Partitioning pad(Partitioning layout, Schema all) {
    Schema read = layout.schema();
    if (read.size() == all.size()) {
      return layout;
    }
    List<Integer> origins = all.names().stream().map(read.names()::indexOf).toList();
    Schema schema =
        Schema.of(
            IntStream.range(0, all.size())
                .mapToObj(at -> origins.get(at) < 0 ? all.column(at) : read.column(origins.get(at)))
                .toList());
    return layout.mapParts(
        schema, part -> part.withSource(new Selected(part.source(), schema, origins)));
  }

  public static Partitioning filter(Partitioning layout, SerializedValue predicate) {
    return layout.mapParts(
        layout.schema(),
        part -> part.withSource(new Filtered(part.source(), predicate)).withUnknownSize());
  }

  public static Partitioning derive(Partitioning layout, Column column, SerializedValue function) {
    List<Column> columns = new ArrayList<>(layout.schema().columns());
    int replaced = layout.schema().names().indexOf(column.name());
    int position = replaced < 0 ? columns.size() : replaced;
    if (replaced < 0) {
      columns.add(column);
    } else {
      columns.set(replaced, column);
    }
    Schema schema = Schema.of(columns);
    KeyEncoder.requireOrdered(schema.select(layout.index()));
    boolean changesKeys = layout.index().contains(column.name());
    return layout.mapParts(
        schema,
        part -> {
          Part derived = part.withSource(new Derived(part.source(), schema, position, function));
          return changesKeys ? derived.withUnknownKeys() : derived;
        });
  }
}
