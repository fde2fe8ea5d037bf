package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.input.internal.reader.HybridCalendar;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** A file's columns, with the format's rules for the lists and maps of old writers. */
final class FileSchema {
  private static final String INLAY_KEY = "inlay.schema";
  private static final String ARROW_KEY = "ARROW:schema";

  private final Map<String, String> notes = new HashMap<>();
  private final List<Shape> shapes = new ArrayList<>();
  private final int leaves;
  private final Schema schema;
  private @Nullable ArrowDurations durations;

  FileSchema(FileMetaData footer, ReadOptions options) throws DataException {
    if (footer.isSetKey_value_metadata()) {
      footer.key_value_metadata.forEach(note -> notes.put(note.key, note.value));
    }
    List<Node> fields = Node.fields(footer.schema);
    leaves = fields.stream().mapToInt(Node::leaves).sum();
    Schema types = options.get(SharedOptions.TYPES);
    Schema declared = options.find(SharedOptions.SCHEMA).orElse(types);
    try {
      for (Node field : fields) {
        Schema source = types.find(field.name()) >= 0 ? types : declared;
        int position = source.find(field.name());
        shapes.add(field(field, position < 0 ? Type.NULL : source.column(position).type()));
      }
      Schema physical = Schema.of(columns(shapes));
      schema =
          notes.containsKey(INLAY_KEY)
              ? NotedSchema.apply(
                  physical, notes.getOrDefault(ColumnNotes.FOOTER_KEY, notes.get(INLAY_KEY)))
              : NotedSchema.applyOthers(physical, notes);
    } catch (UsageException e) {
      throw new DataException(String.valueOf(e.getMessage()), e);
    }
  }

  Schema schema() {
    return schema;
  }

  /** The name of each column's mask, where astropy has kept its nulls in one. */
  Map<String, String> masks() {
    return YamlHeader.masksIn(schema, Objects.toString(notes.get("table_meta_yaml"), ""));
  }

  /** How many column chunks a row group has. */
  int leaves() {
    return leaves;
  }

  Shape shape(String column) {
    return shapes.get(schema.position(column));
  }

  /** A repeated field outside a list or map is a list that is never null. */
  private Shape field(Node node, Type declared) {
    return node.isRepeated()
        ? list(node, node, value(node, Type.NULL), false)
        : value(node, declared);
  }

  /** One occurrence of a field. */
  private Shape value(Node node, Type declared) {
    if (node.isLeaf()) {
      LeafType leaf = leaf(node, declared);
      return new Shape.Scalar(column(node, leaf.type()), node, leaf);
    }
    if (node.isMap()) {
      return map(node, node.children().get(0));
    }
    if (node.isList()) {
      Node repeated = node.children().get(0);
      Shape element =
          isElementItself(repeated, node)
              ? value(repeated, Type.NULL)
              : field(repeated.children().get(0), Type.NULL);
      return list(node, repeated, element, node.isOptional());
    }
    List<Shape> fields = fields(node);
    return new Shape.Group(column(node, Type.struct(Schema.of(columns(fields)))), node, fields);
  }

  /** Whether a list has the two levels of old writers, not the standard three. */
  private static boolean isElementItself(Node repeated, Node list) {
    return repeated.children().size() != 1
        || repeated.children().get(0).isRepeated()
        || repeated.name().equals("array")
        || repeated.name().equals(list.name() + "_tuple");
  }

  private static Shape list(Node node, Node repeated, Shape element, boolean nullable) {
    Type type = Type.list(element.column().type(), element.column().nullable());
    return new Shape.Sequence(column(node, type).withNullable(nullable), node, repeated, element);
  }

  private Shape map(Node node, Node entries) {
    List<Shape> pair = fields(entries);
    if (pair.size() == 1) {
      return list(node, entries, pair.get(0), node.isOptional());
    }
    Column value = pair.get(1).column();
    Type type = Type.map(pair.get(0).column().type(), value.type(), value.nullable());
    Shape entry = new Shape.Group(type.element(), entries, pair);
    return new Shape.Sequence(column(node, type), node, entries, entry);
  }

  private List<Shape> fields(Node group) {
    return group.children().stream().map(child -> field(child, Type.NULL)).toList();
  }

  private LeafType leaf(Node node, Type declared) {
    if (node.element().type == org.apache.parquet.format.Type.INT96) {
      // Nanoseconds reach only from 1677 to 2262, and Spark writes nothing finer than microseconds.
      boolean sparks = HybridCalendar.isSparks(notes);
      Resolution usual = sparks ? Resolution.MICROS : Resolution.NANOS;
      Resolution tick =
          declared.kind() == Kind.TIMESTAMP || declared.kind() == Kind.TIMESTAMPTZ
              ? declared.resolution()
              : usual;
      return new LeafType(
          sparks ? Type.timestampTz(tick) : Type.timestamp(tick),
          LeafType.Step.INT96,
          HybridCalendar.of(notes, true));
    }
    LeafType leaf = LeafTypes.of(node.element());
    if (HybridCalendar.concerns(leaf.type())) {
      return new LeafType(leaf.type(), leaf.step(), HybridCalendar.of(notes, false));
    }
    if (leaf.type().kind().isText() && declared.kind() == Kind.BYTES) {
      return new LeafType(Type.BYTES, LeafType.Step.NONE);
    }
    String arrow = notes.get(ARROW_KEY);
    if (arrow != null && leaf.type().kind() == Kind.LONG) {
      if (durations == null) {
        durations = new ArrowDurations(arrow, leaves);
      }
      return durations.at(node.firstLeaf()).orElse(leaf);
    }
    return leaf;
  }

  private static Column column(Node node, Type type) {
    return Column.of(node.name(), type).withNullable(node.isOptional());
  }

  private static List<Column> columns(List<Shape> shapes) {
    return shapes.stream().map(Shape::column).toList();
  }
}
