package dev.inlay.asset.internal.yaml;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A value in a YAML file that knows its line. A scalar is the text as typed, whatever it spells.
 */
public final class Item {
  /** Several for each asset. An alias shares its value, and is never expanded. */
  private static final int MOST_ALIASES = 10_000;

  private static final int DEEPEST = 50;

  private final String file;
  private final Node node;

  /** Where its key is, if it has one. */
  private final Mark start;

  private Item(String file, Node node, Mark start) {
    this.file = file;
    this.node = node;
    this.start = start;
  }

  /** The one document of a file. It builds no Java object, whatever its tags say. */
  public static Item read(Configuration conf, Path path) throws IOException {
    String file = PathText.of(path);
    FileSystem fileSystem = path.getFileSystem(conf);
    if (!fileSystem.exists(path) || !fileSystem.getFileStatus(path).isFile()) {
      throw new UsageException("The pipeline " + file + " does not exist, or is not a file.");
    }
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(MOST_ALIASES);
    try (Reader first = new UnicodeReader(fileSystem.open(path));
        Reader second = new UnicodeReader(fileSystem.open(path))) {
      checkStructure(file, new Yaml(options).parse(first));
      Node root = new Yaml(options).compose(second);
      if (root == null) {
        throw new UsageException("The pipeline " + file + " is empty.");
      }
      return new Item(file, root, root.getStartMark());
    } catch (MarkedYAMLException e) {
      throw new UsageException(
          "%s: This is not YAML: %s. Indent with spaces, and put quotes around a value that holds \": \" or starts with punctuation."
              .formatted(place(file, e.getProblemMark()), e.getProblem()),
          e);
    } catch (YAMLException e) {
      throw new UsageException(file + " cannot be read as YAML in UTF-8: " + e.getMessage(), e);
    }
  }

  /**
   * YAML takes a leading ! for a tag, which would silently turn a condition into its opposite. The
   * library never finishes merging a map into itself, and slows down with every level of nesting.
   */
  private static void checkStructure(String file, Iterable<Event> events) {
    Deque<String> openAnchors = new ArrayDeque<>();
    for (Event event : events) {
      String place = place(file, event.getStartMark());
      if (event instanceof ScalarEvent scalar && scalar.getTag() != null) {
        throw new Located(place, "Put quotes around a value that starts with !.", null);
      } else if (event instanceof AliasEvent alias && openAnchors.contains(alias.getAnchor())) {
        throw new Located(place, "*" + alias.getAnchor() + " lies inside its own value.", null);
      } else if (event instanceof CollectionStartEvent start) {
        if (openAnchors.size() == DEEPEST) {
          throw new Located(place, "Lists and maps may nest at most " + DEEPEST + " deep.", null);
        }
        openAnchors.push(Objects.toString(start.getAnchor(), ""));
      } else if (event instanceof CollectionEndEvent) {
        openAnchors.pop();
      }
    }
  }

  private static String place(String file, Mark mark) {
    return file + ", line " + (mark.getLine() + 1);
  }

  public String place() {
    return place(file, start);
  }

  public UsageException error(String message) {
    return new Located(place(), message, null);
  }

  /** Gives this item's line to any complaint of the work that has none. */
  public <T> T blame(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException e) {
      throw Located.at(place(), e);
    }
  }

  public String text() {
    if (node instanceof ScalarNode scalar && !(scalar.isPlain() && scalar.getValue().isEmpty())) {
      return scalar.getValue();
    }
    throw error(
        node instanceof ScalarNode
            ? "A value is missing."
            : "A single value is needed here. Put quotes around one that holds brackets or \": \".");
  }

  /** Whether this is YAML's null: nothing, or ~ or null without quotes. */
  public boolean isNull() {
    return node.getTag().equals(Tag.NULL);
  }

  /** Parses the text. */
  public <T> T as(Function<String, T> parser) {
    return blame(() -> parser.apply(text()));
  }

  public long number() {
    String digits = text().replace("_", "");
    if (!digits.matches("[0-9]{1,18}")) {
      throw error("A whole number is needed here, not \"" + text() + "\".");
    }
    return Long.parseLong(digits);
  }

  public boolean flag() {
    return as(ConfValues::flag);
  }

  public <E extends Enum<E>> E choice(Class<E> type) {
    return as(text -> ConfValues.choice(text, type));
  }

  /** A URI if it starts like one, and otherwise a path from a folder. */
  public Path path(Path folder) {
    return as(
        text ->
            text.matches("[A-Za-z][A-Za-z0-9+.-]*:/.*")
                ? new Path(text)
                : new Path(folder, new Path(null, null, text)));
  }

  /** A list's items. Anything else is a list of one. */
  public List<Item> list() {
    return node instanceof SequenceNode sequence
        ? sequence.getValue().stream()
            .map(each -> new Item(file, each, each.getStartMark()))
            .toList()
        : List.of(this);
  }

  public List<String> texts() {
    return list().stream().map(Item::text).toList();
  }

  public boolean isMap() {
    return node instanceof MappingNode;
  }

  /** A map's entries, in order. */
  public Map<String, Item> entries() {
    if (!(node instanceof MappingNode mapping)) {
      throw error("Entries of the form \"name: value\" are needed here.");
    }
    Map<String, Item> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      Item key = new Item(file, entry.getKeyNode(), entry.getKeyNode().getStartMark());
      if (entries.put(key.text(), new Item(file, entry.getValueNode(), key.start)) != null) {
        throw key.error("\"" + key.text() + "\" is given twice.");
      }
    }
    return entries;
  }

  /** Refuses a map that has other keys than these. */
  public Item allow(String... keys) {
    entries()
        .forEach(
            (key, value) -> {
              if (!List.of(keys).contains(key)) {
                throw value.error(
                    "\"%s\" has no meaning here. The keys are: %s."
                        .formatted(key, String.join(", ", keys)));
              }
            });
    return this;
  }

  public Optional<Item> find(String key) {
    return Optional.ofNullable(entries().get(key));
  }

  public Item get(String key) {
    return find(key).orElseThrow(() -> error("\"" + key + "\" is missing."));
  }

  /** Columns, from a map of names to types or from text as {@link Schema#parse} takes it. */
  public Schema columns() {
    if (!isMap()) {
      return as(Schema::parse);
    }
    List<Column> columns = new ArrayList<>();
    entries().forEach((name, type) -> columns.add(type.as(text -> column(name, text))));
    return Schema.of(columns);
  }

  private static Column column(String name, String type) {
    Schema parsed = Schema.parse("column:" + type);
    if (parsed.size() != 1) {
      throw new UsageException("\"" + type + "\" is not one type.");
    }
    return parsed.column(0).withName(name);
  }

  /** Adds the content, but not its layout, quoting or comments. Its shape has been checked. */
  public void addTo(Fingerprint fingerprint) {
    if (isMap()) {
      fingerprint.add("map", entries().size());
      entries().forEach((key, value) -> value.addTo(fingerprint.add(key)));
    } else if (node instanceof SequenceNode) {
      fingerprint.add("list", list().size());
      list().forEach(each -> each.addTo(fingerprint));
    } else if (isNull()) {
      fingerprint.add("null", ((ScalarNode) node).getValue());
    } else {
      fingerprint.add("text", text());
    }
  }
}
