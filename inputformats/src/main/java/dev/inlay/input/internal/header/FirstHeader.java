package dev.inlay.input.internal.header;

import dev.inlay.input.spi.ReadOptions;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the first file of an input calls the columns of the declared schema. Every other file, of
 * any format, has to use these names. It travels to the tasks as notes.
 *
 * @param names one for each declared column, in the schema's order
 */
public record FirstHeader(String file, List<String> names) {
  private static final String FILE = "first-header-file";
  private static final String NAMES = "first-header";
  private static final int MOST_SHOWN = 5;

  public static Optional<FirstHeader> from(ReadOptions options) {
    ReadOptions notes = options.notes();
    return notes.get(FILE).map(file -> new FirstHeader(file, notes.getList(NAMES)));
  }

  /** The options with this header noted, unless an earlier file's is. */
  public ReadOptions noteIn(ReadOptions options) {
    return from(options).isPresent()
        ? options
        : options.withNotes(options.notes().with(FILE, file).withList(NAMES, names));
  }

  /** A schema that keeps some names and changes others may be meant for another file. */
  public Optional<String> warning(Schema declared) {
    int[] renamed =
        IntStream.range(0, names.size())
            .filter(i -> !names.get(i).equalsIgnoreCase(declared.column(i).name()))
            .toArray();
    if (renamed.length == 0 || renamed.length == names.size()) {
      return Optional.empty();
    }
    String pairs =
        IntStream.of(renamed)
            .limit(MOST_SHOWN)
            .mapToObj(i -> "\"%s\" as \"%s\"".formatted(names.get(i), declared.column(i).name()))
            .collect(Collectors.joining(", "));
    return Optional.of(
        "%s has only some of the schema's names. The other columns are read by position: %s%s."
            .formatted(
                file,
                pairs,
                renamed.length > MOST_SHOWN
                    ? " and " + (renamed.length - MOST_SHOWN) + " more"
                    : ""));
  }
}
