package dev.inlay.dataset.internal.plan;

import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.index.Key;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A dataset whose partitions are worked out.
 *
 * @param index spelled as in the schema
 */
public record Partitioning(Schema schema, List<String> index, List<Part> parts) {
  public Partitioning withParts(List<Part> changed) {
    return new Partitioning(schema, index, changed);
  }

  public Partitioning only(int position) {
    // A layout that stands for a shape alone has no parts.
    return parts.isEmpty() ? this : withParts(List.of(parts.get(position)));
  }

  /** Keeps the bounds and order if the new index is a prefix of the old one. */
  public Partitioning withIndex(List<String> columns) {
    Schema keys = schema.select(columns);
    KeyEncoder.requireOrdered(keys);
    List<String> names = keys.names();
    if (names.equals(index)) {
      return this;
    }
    UnaryOperator<Part> change = Part::withUnknownKeys;
    if (names.isEmpty()) {
      change = part -> new Part(part.source(), part.rows(), Key.of(), Key.of(), true);
    } else if (indexStartsWith(names)) {
      change = part -> part.withBounds(key -> key.prefix(names.size()));
    }
    return new Partitioning(schema, names, parts.stream().map(change).toList());
  }

  public long bytes() {
    return parts.stream().mapToLong(part -> part.source().bytes()).sum();
  }

  public boolean hasSizes() {
    return parts.stream().allMatch(part -> part.rows() != null);
  }

  public List<Integer> indexPositions() {
    return index.stream().map(schema::position).toList();
  }

  /** All rows, in order. */
  public RowSource source() {
    return new Sequence(schema, parts.stream().map(Part::source).toList());
  }

  boolean indexStartsWith(List<String> names) {
    return names.size() <= index.size() && index.subList(0, names.size()).equals(names);
  }

  Partitioning mapParts(Schema changed, UnaryOperator<Part> change) {
    return new Partitioning(changed, index, parts.stream().map(change).toList());
  }
}
