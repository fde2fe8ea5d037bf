package dev.inlay.input.text.internal.head;

import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.infer.Classifier;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The names of a text file's columns. */
public final class ColumnNames {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private ColumnNames() {}

  /** Names that tell the positions, as {@code --fields} counts them. */
  static List<String> numbered(int count) {
    return UniqueNames.of(Collections.nCopies(count, ""));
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
