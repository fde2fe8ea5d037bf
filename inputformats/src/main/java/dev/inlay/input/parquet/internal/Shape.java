package dev.inlay.input.parquet.internal;

import dev.inlay.tuple.Column;
import java.util.List;

/** How a field's column chunks make up values of a type. */
sealed interface Shape {
  Column column();

  /** The field whose definition level says that the value is not null. */
  Node node();

  /** A value from one column chunk. */
  record Scalar(Column column, Node node, LeafType leaf) implements Shape {}

  /** A struct, or a map's entry. */
  record Group(Column column, Node node, List<Shape> fields) implements Shape {}

  /**
   * A list or a map.
   *
   * @param repeated the field that occurs once for each element; the node itself if it is bare
   */
  record Sequence(Column column, Node node, Node repeated, Shape element) implements Shape {}
}
