package dev.inlay.input.internal.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.infer.Classifier;
import dev.inlay.input.internal.infer.InheritedType;
import dev.inlay.input.internal.infer.Reading;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.table.FolderNames;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns in the names of an input's folders, and the folders that its condition rules
 * out.
 */
public final class FolderColumns {
  private static final String NOTE = "folder-columns";

  private final ReadOptions options;
  private final Classifier classifier = new Classifier(Spelling.STANDARD);

  /** For each column, outermost first, the evidence of its values. */
  private final Map<String, Integer> evidence = new LinkedHashMap<>();

  /** For each column, the first folder that gave each evidence. */
  private final Map<String, Map<Integer, String>> examples = new HashMap<>();

  private final Set<Column> typesPrunedBy = new HashSet<>();
  private final Map<Schema, List<Expression.Compiled>> tests = new HashMap<>();
  private boolean prunes = true;
  private @Nullable Entry firstPruned;

  FolderColumns(ReadOptions options) {
    this.options = options;
  }

  /** The columns that planning has noted. */
  public static Schema settled(ReadOptions options) {
    return options.notes().get(NOTE).map(Schema::parse).orElse(Schema.of());
  }

  /** The options for the files, which know nothing of these columns, with the columns noted. */
  public ReadOptions noteIn(ReadOptions given) {
    if (evidence.isEmpty()) {
      return given;
    }
    Schema columns =
        Schema.of(evidence.keySet().stream().map(name -> column(name, given)).toList());
    columns.columns().forEach(column -> requireFit(column, given));
    ReadOptions noted = given.withNotes(given.notes().with(NOTE, columns.toString()));
    for (Option<Schema> option : List.of(SharedOptions.SCHEMA, SharedOptions.TYPES)) {
      Optional<Schema> declared = given.find(option);
      if (declared.isPresent()) {
        List<Column> others =
            declared.get().columns().stream()
                .filter(column -> columns.find(column.name()) < 0)
                .toList();
        noted = noted.with(option.name(), Schema.of(others).toString());
      }
    }
    return noted;
  }

  /**
   * As it is declared, or else as the table that the rows join has it, or else as its values
   * suggest.
   */
  private Column column(String name, ReadOptions given) {
    int seen = evidence.getOrDefault(name, 0);
    Type type =
        declared(name, given)
            .or(() -> inherited(name, given).map(held -> InheritedType.toHold(held, seen)))
            .orElseGet(() -> Reading.of(seen).type());
    return Column.of(name, type);
  }

  private static Optional<Type> declared(String name, ReadOptions given) {
    return Stream.of(
            given.get(SharedOptions.TYPES), given.find(SharedOptions.SCHEMA).orElse(Schema.of()))
        .filter(schema -> schema.find(name) >= 0)
        .map(schema -> schema.column(name).type())
        .findFirst();
  }

  private static Optional<Type> inherited(String name, ReadOptions given) {
    return Optional.of(TypeOrigin.inheritedTypes(given))
        .filter(table -> table.find(name) >= 0)
        .map(table -> table.column(name).type());
  }

  /** An append does not alter a folder's value, any more than a cell's. */
  private void requireFit(Column column, ReadOptions given) {
    Type held = inherited(column.name(), given).orElse(column.type());
    if (!held.equals(column.type())
        && declared(column.name(), given).isEmpty()
        && !TypeOrigin.evolves(given)) {
      String odd =
          examples.getOrDefault(column.name(), Map.of()).entrySet().stream()
              .filter(example -> !InheritedType.toHold(held, example.getKey()).equals(held))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(column.name());
      throw new UsageException(
          "The folder %s does not name a plain %s, as the table's column has. To convert it all the same, declare that with InputBuilder.type(). %s"
              .formatted(odd, held, InheritedType.WIDEN_FIRST));
    }
  }

  /**
   * Takes in a folder that the user's path names or matches, with the run of such folders that it
   * ends.
   */
  void observeNamed(@Nullable Path folder) {
    if (folder != null
        && options.get(SharedOptions.FOLDER_COLUMNS)
        && FolderNames.column(folder.getName()) != null) {
      observeNamed(folder.getParent());
      observe(folder.getName());
    }
  }

  /** Takes in the entries of a folder, before any of them is asked about. */
  void observe(List<Entry> entries) {
    if (options.get(SharedOptions.FOLDER_COLUMNS)) {
      entries.stream().filter(Entry::isFolder).forEach(entry -> observe(entry.name()));
    }
  }

  private void observe(String name) {
    String column = FolderNames.column(name);
    if (column != null) {
      byte[] value = Objects.toString(FolderNames.value(name), "").getBytes(UTF_8);
      String known =
          evidence.keySet().stream().filter(column::equalsIgnoreCase).findFirst().orElse(column);
      int seen = value.length == 0 ? 0 : classifier.classify(value, 0, value.length);
      evidence.merge(known, seen, (a, b) -> a | b);
      examples.computeIfAbsent(known, none -> new HashMap<>()).putIfAbsent(seen, name);
    }
  }

  /**
   * Whether a part of the condition that needs only the names in a folder's path is not true there.
   */
  boolean rulesOut(Entry folder) {
    Optional<String> condition = options.find(SharedOptions.WHERE);
    if (!prunes
        || evidence.isEmpty()
        || condition.isEmpty()
        || FolderNames.column(folder.name()) == null) {
      return false;
    }
    String path = folder.path().toUri().getPath() + "/";
    List<String> inPath =
        Arrays.stream(path.split("/", -1))
            .map(FolderNames::column)
            .filter(Objects::nonNull)
            .toList();
    List<String> computed = Derivation.computedNames(options);
    Schema known =
        Schema.of(
            evidence.keySet().stream()
                .filter(
                    name ->
                        inPath.contains(name)
                            && computed.stream().noneMatch(name::equalsIgnoreCase))
                .map(name -> column(name, options))
                .toList());
    Tuple values = new Tuple(known);
    try {
      for (int i = 0; i < known.size(); i++) {
        FolderNames.read(path, values, i);
      }
      for (Expression.Compiled test :
          tests.computeIfAbsent(known, new Expression(condition.get(), "")::conjunctsOver)) {
        if (!test.test(values)) {
          typesPrunedBy.addAll(known.select(test.columns()).columns());
          firstPruned = firstPruned == null ? folder : firstPruned;
          return true;
        }
      }
      return false;
    } catch (DataException forTheReaderToTell) {
      return false;
    }
  }

  /**
   * Whether folders were ruled out by a type that is not the one that these options give the
   * column.
   */
  boolean prunedWrongly(ReadOptions given) {
    return typesPrunedBy.stream().anyMatch(used -> !used.equals(column(used.name(), given)));
  }

  /** Rules out no more folders, and gives the first that it did. */
  @Nullable Entry stopPruning() {
    prunes = false;
    return firstPruned;
  }
}
