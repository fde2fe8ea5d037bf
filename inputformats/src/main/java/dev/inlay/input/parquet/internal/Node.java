package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A field of a file's physical schema.
 *
 * @param path its name after those of the groups around it, for messages
 * @param definition the definition level at which it is present
 * @param repetition the number of repeated fields from the root down to it
 * @param firstLeaf the position of its first column chunk in a row group
 * @param leaves how many column chunks it has
 */
record Node(
    SchemaElement element,
    String path,
    List<Node> children,
    int definition,
    int repetition,
    int firstLeaf,
    int leaves) {
  /** A list or map takes two levels of groups. */
  private static final int DEEPEST = 2 * Type.MAX_DEPTH + 2;

  /** The top-level fields of a footer's flattened tree. */
  static List<Node> fields(List<SchemaElement> elements) throws DataException {
    if (elements.isEmpty()) {
      throw ParquetFile.damaged("it has no schema");
    }
    Iterator<SchemaElement> rest = elements.iterator();
    return childrenOf(new Node(rest.next(), "", List.of(), 0, 0, 0, 0), rest, 0);
  }

  private static List<Node> childrenOf(Node parent, Iterator<SchemaElement> rest, int depth)
      throws DataException {
    if (depth > DEEPEST) {
      throw new DataException("Types may nest at most " + Type.MAX_DEPTH + " deep.");
    }
    List<Node> children = new ArrayList<>();
    int leaf = parent.firstLeaf;
    while (children.size() < parent.element.num_children) {
      if (!rest.hasNext()) {
        throw ParquetFile.damaged("its schema is incomplete");
      }
      SchemaElement element = rest.next();
      FieldRepetitionType kind = element.repetition_type;
      String path = depth == 0 ? element.name : parent.path + "." + element.name;
      int definition = parent.definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repetition = parent.repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
      Node node = new Node(element, path, List.of(), definition, repetition, leaf, 1);
      if (element.num_children > 0 || element.type == null) {
        List<Node> inner = childrenOf(node, rest, depth + 1);
        if (inner.isEmpty()) {
          throw new DataException("The group \"" + path + "\" has no fields.");
        }
        int leaves = inner.stream().mapToInt(Node::leaves).sum();
        node = new Node(element, path, inner, definition, repetition, leaf, leaves);
      }
      children.add(node);
      leaf += node.leaves;
    }
    return children;
  }

  String name() {
    return element.name;
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.repetition_type == FieldRepetitionType.REPEATED;
  }

  boolean isOptional() {
    return !isRepeated() && element.repetition_type != FieldRepetitionType.REQUIRED;
  }

  boolean isList() {
    return hasOneRepeatedChild()
        && (element.converted_type == ConvertedType.LIST
            || (element.logicalType != null && element.logicalType.isSetLIST()));
  }

  /** Some old writers put the annotation of a map's entries on the map itself. */
  boolean isMap() {
    return hasOneRepeatedChild()
        && !children.get(0).isLeaf()
        && children.get(0).children.size() <= 2
        && (element.converted_type == ConvertedType.MAP
            || element.converted_type == ConvertedType.MAP_KEY_VALUE
            || (element.logicalType != null && element.logicalType.isSetMAP()));
  }

  private boolean hasOneRepeatedChild() {
    return children.size() == 1 && children.get(0).isRepeated();
  }
}
