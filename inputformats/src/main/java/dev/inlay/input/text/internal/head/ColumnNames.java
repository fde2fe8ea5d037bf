package dev.inlay.input.text.internal.head;

import dev.inlay.input.internal.infer.Classifier;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives every column a name of its own. */
public final class ColumnNames {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private ColumnNames() {}

  public static String unnamed(int field) {
    return "column" + field;
  }

  /** Names that tell the positions, as {@code --fields} counts them. */
  static List<String> numbered(int count) {
    return of(Collections.nCopies(count, ""));
  }

  /** Numbers the cells that are empty, and adds _2, _3 and so on to those that repeat. */
  static List<String> of(List<String> cells) {
    Set<String> taken = new HashSet<>(cells);
    Set<String> given = new HashSet<>();
    Map<String, Integer> suffixes = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String base = cell.isEmpty() ? unnamed(names.size()) : cell;
      String name = base;
      boolean free = cell.isEmpty() ? taken.add(name) : given.add(name);
      while (!free) {
        name = base + "_" + (1 + suffixes.merge(base, 1, Integer::sum));
        free = taken.add(name);
      }
      names.add(name);
    }
    return names;
  }

  /** Whether a header is likelier a row. Years after a first name are usual in a header. */
  public static boolean lookLikeData(List<String> names) {
    Classifier classifier = Classifier.ofUnknownSpelling();
    return IntStream.range(0, names.size())
        .anyMatch(
            i ->
                classifier.isData(names.get(i))
                    && (i == 0 || !YEAR.matcher(names.get(i)).matches()));
  }

  /** The position of a name, or of the only one that differs in case; or -1. */
  static int[] positions(List<String> wanted, List<String> names) {
    Schema schema = schemaOf(names);
    return wanted.stream().mapToInt(schema::find).toArray();
  }

  /** Text columns of these names. */
  public static Schema schemaOf(List<String> names) {
    return Schema.of(names.stream().map(name -> Column.of(name, Type.STRING)).toList());
  }
}
