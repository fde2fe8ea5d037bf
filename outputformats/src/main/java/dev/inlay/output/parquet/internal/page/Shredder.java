package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.codec.Wire;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;

/** Deals the columns of a batch out to Parquet's, of which a nested one may have several. */
public final class Shredder {
  private static final int COLUMN_DICTIONARY_BYTES = 1 << 20;

  /** A column or a part of one, with the leaves under it. */
  private record Node(Wire wire, boolean inUnion, List<Node> children, int leaf, int leafEnd) {}

  private final List<ColumnDescriptor> descriptors;
  private final PageWorkspace workspace;
  private final int dictionary;
  private final List<LeafColumn> leaves = new ArrayList<>();
  private final List<Node> columns;
  private final ByteSource in = new ByteSource();

  /** Each column's dictionary has its share of {@code dictionaryBytes}, up to a limit. */
  public Shredder(
      Schema schema,
      List<ColumnDescriptor> descriptors,
      PageWorkspace workspace,
      int dictionaryBytes) {
    dictionary = Math.min(COLUMN_DICTIONARY_BYTES, dictionaryBytes / descriptors.size());
    this.descriptors = descriptors;
    this.workspace = workspace;
    columns = nodes(schema.columns());
  }

  private List<Node> nodes(List<Column> siblings) {
    List<Node> nodes = new ArrayList<>();
    for (Column column : siblings) {
      Wire wire = Wire.of(column.type());
      int firstLeaf = leaves.size();
      List<Node> children = List.of();
      switch (wire) {
        case ARRAY -> children = nodes(List.of(column.type().element()));
        case RECORD -> children = nodes(column.type().fields().columns());
        default -> leaves.add(leaf(column, descriptors.get(firstLeaf)));
      }
      boolean inUnion = column.nullable() && wire != Wire.NOTHING;
      nodes.add(new Node(wire, inUnion, children, firstLeaf, leaves.size()));
    }
    return nodes;
  }

  private LeafColumn leaf(Column column, ColumnDescriptor descriptor) {
    return column.type().storage() == Storage.BYTES
        ? new BinaryColumn(column.type(), descriptor, workspace, dictionary)
        : new NumberColumn(column.type(), descriptor, workspace, dictionary);
  }

  public List<LeafColumn> leaves() {
    return leaves;
  }

  /** Takes the rows {@code order[from..to)} of the columns at these positions. */
  public void shred(Batch batch, int[] positions, int[] order, int from, int to) {
    for (int position = 0; position < columns.size(); position++) {
      Node node = columns.get(position);
      ColumnVector column = batch.columns()[positions[position]];
      if (node.wire != Wire.ARRAY && node.wire != Wire.RECORD) {
        leaves.get(node.leaf).addRows(column, order, from, to);
      } else {
        for (int i = from; i < to; i++) {
          in.reset(column.bytes().array(), Slices.offset(column.values()[order[i]]));
          value(node, 0, 0, 0);
        }
      }
    }
  }

  /** {@code depth} counts the lists around the node; the levels are Parquet's. */
  private void value(Node node, int definition, int repetition, int depth) {
    if (node.wire == Wire.NOTHING || (node.inUnion && in.nextByte() == 0)) {
      nothing(node, definition, repetition);
      return;
    }
    int defined = node.inUnion ? definition + 1 : definition;
    if (node.wire == Wire.RECORD) {
      for (Node field : node.children) {
        value(field, defined, repetition, depth);
      }
    } else if (node.wire == Wire.ARRAY) {
      long count = in.nextZigzag();
      if (count == 0) {
        nothing(node, defined, repetition);
        return;
      }
      for (long i = 0; i < count; i++) {
        value(node.children.get(0), defined + 1, i == 0 ? repetition : depth + 1, depth + 1);
      }
      // The zero that ends the array, after its one block.
      in.skip(1);
    } else {
      LeafColumn leaf = leaves.get(node.leaf);
      leaf.repeat(repetition);
      leaf.read(in);
    }
  }

  private void nothing(Node node, int definition, int repetition) {
    for (int i = node.leaf; i < node.leafEnd; i++) {
      leaves.get(i).repeat(repetition);
      leaves.get(i).addNull(definition);
    }
  }
}
