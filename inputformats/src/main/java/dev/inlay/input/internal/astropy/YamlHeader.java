package dev.inlay.input.internal.astropy;

import dev.inlay.error.DataException;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * What astropy's YAML says of a table, in ECSV, in the comments of FITS and in Parquet. It is read
 * only as far as YAML's nodes: no object is built, so any tag is harmless, and no alias is
 * expanded.
 *
 * @param delimiter empty if none is given
 * @param byAstropy whether astropy's conventions hold
 * @param masks for each column whose nulls are kept in another, the name of that other
 */
public record YamlHeader(
    String delimiter, boolean byAstropy, List<Entry> columns, Map<String, String> masks) {
  public static final int LONGEST = 16 << 20;

  private static final String SERIALIZED = "__serialized_columns__";

  /** One column. What is not given is empty. */
  public record Entry(
      String name, String datatype, String subtype, String unit, String description, String ucd) {
    /** The column with what this says of it. */
    public Column describe(Column column) {
      return ColumnNotes.filledFrom(
          column,
          Column.of(name, column.type()).withUnit(unit).withDescription(description).withUcd(ucd));
    }
  }

  /** Adds what some YAML says of the columns. If it is no such header, the table is still good. */
  public static Schema describe(Schema schema, String yaml) {
    Map<String, Entry> entries = new HashMap<>();
    try {
      parse(yaml).columns.forEach(entry -> entries.put(entry.name, entry));
    } catch (DataException e) {
      return schema;
    }
    return Schema.of(
        schema.columns().stream()
            .map(
                column ->
                    entries.containsKey(column.name())
                        ? entries.get(column.name()).describe(column)
                        : column)
            .toList());
  }

  /** Those of the {@link #masks} that suit the columns as they are stored. */
  public Map<String, String> masksIn(Schema stored) {
    Map<String, String> fitting = new HashMap<>(masks);
    fitting
        .entrySet()
        .removeIf(
            pair ->
                !stored.names().containsAll(List.of(pair.getKey(), pair.getValue()))
                    || masks.containsKey(pair.getValue())
                    || !stored.column(pair.getKey()).nullable()
                    || !isMask(
                        stored.column(pair.getValue()).type(),
                        stored.column(pair.getKey()).type()));
    return fitting;
  }

  /** The same for some YAML; none if it is no such header. */
  public static Map<String, String> masksIn(Schema stored, String yaml) {
    try {
      return yaml.contains(SERIALIZED) ? parse(yaml).masksIn(stored) : Map.of();
    } catch (DataException e) {
      return Map.of();
    }
  }

  private static boolean isMask(Type mask, Type data) {
    return data.kind() == Kind.LIST
        ? mask.kind() == Kind.LIST
            && data.element().nullable()
            && isMask(mask.element().type(), data.element().type())
        : mask.kind() == Kind.BOOLEAN;
  }

  public static YamlHeader parse(String yaml) throws DataException {
    Node root = compose(yaml);
    if (!(child(root, "datatype") instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw new DataException("The ECSV header has no list of columns under \"datatype\".");
    }
    List<Entry> columns = new ArrayList<>();
    for (Node column : list.getValue()) {
      if (!(child(column, "name") instanceof ScalarNode name)) {
        throw new DataException(
            "Column " + (columns.size() + 1) + " of the ECSV header has no name.");
      }
      columns.add(
          new Entry(
              name.getValue(),
              text(column, "datatype").strip(),
              text(column, "subtype").strip(),
              text(column, "unit").strip(),
              text(column, "description").strip(),
              text(child(column, "meta"), "ucd").strip()));
    }
    Map<String, String> masks = masks(child(child(root, "meta"), SERIALIZED));
    return new YamlHeader(
        text(root, "delimiter"), text(root, "schema").startsWith("astropy"), columns, masks);
  }

  private static @Nullable Node compose(String yaml) throws DataException {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(LONGEST);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setTagInspector(tag -> true);
    try {
      ParserImpl parser = new ParserImpl(new StreamReader(yaml), options);
      return new Composer(parser, new Resolver(), options).getSingleNode();
    } catch (MarkedYAMLException e) {
      String place =
          e.getProblemMark() == null ? "" : " at line " + (e.getProblemMark().getLine() + 1);
      throw new DataException(
          "The ECSV header is not valid YAML" + place + ": " + e.getProblem() + ".", e);
    } catch (YAMLException | IllegalArgumentException e) {
      throw new DataException("The ECSV header is not valid YAML: " + e.getMessage(), e);
    }
  }

  /** A mapping's value. An ordered mapping is a list of mappings with one key each. */
  private static @Nullable Node child(@Nullable Node parent, String key) {
    List<Node> mappings =
        parent instanceof SequenceNode list ? list.getValue() : Collections.singletonList(parent);
    for (Node node : mappings) {
      if (node instanceof MappingNode mapping) {
        for (NodeTuple pair : mapping.getValue()) {
          if (pair.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key)) {
            return pair.getValueNode();
          }
        }
      }
    }
    return null;
  }

  private static String text(@Nullable Node parent, String key) {
    return child(parent, key) instanceof ScalarNode value && !value.getTag().equals(Tag.NULL)
        ? value.getValue()
        : "";
  }

  private static Map<String, String> masks(@Nullable Node start) {
    Map<String, String> masks = new HashMap<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node> pending = new ArrayDeque<>();
    if (start != null) {
      pending.add(start);
    }
    while (!pending.isEmpty()) {
      if (pending.remove() instanceof MappingNode mapping && seen.add(mapping)) {
        String data = text(child(mapping, "data"), "name");
        String mask = text(child(mapping, "mask"), "name");
        if (!data.isEmpty() && !mask.isEmpty()) {
          masks.put(data, mask);
        }
        mapping.getValue().forEach(pair -> pending.add(pair.getValueNode()));
      }
    }
    return masks;
  }
}
