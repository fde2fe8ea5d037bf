package dev.inlay.input.text.internal;

import dev.inlay.input.internal.infer.Evidence;
import dev.inlay.input.internal.infer.Reading;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.text.internal.head.Expectation;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What was settled for all files of an input. It travels to the tasks as notes.
 *
 * @param firstFile the file that gave the columns, for messages
 * @param expected the first file's separator and names
 * @param matching how the columns are found in a file with other names
 */
record Settlement(String firstFile, Expectation expected, Matching matching, List<Source> sources) {
  private static final String FIRST_FILE = "first-file";
  private static final String SEPARATOR = "separator";
  private static final String HEADER = "header";
  private static final String MATCHING = "matching";
  private static final String SCHEMA = "schema";
  private static final String FIELDS = "fields";
  private static final String DECLARED = "declared";
  private static final String EVIDENCE = "evidence";

  /** How the columns are found in a file whose header differs from the first file's. */
  enum Matching {
    /** It has all the names and no others. */
    ALL,
    /** It has the names of the selected columns. */
    SELECTED
  }

  /**
   * Where a column comes from.
   *
   * @param field its position in the first file
   * @param declared whether the user gave its type
   * @param evidence see {@link Evidence}
   */
  record Source(Column column, int field, boolean declared, int evidence) {
    Source with(int seen) {
      return new Source(
          declared ? column : column.withType(Reading.of(seen).type()), field, declared, seen);
    }
  }

  static Optional<Settlement> from(ReadOptions given) {
    ReadOptions options = given.notes();
    if (options.get(SCHEMA).isEmpty()) {
      return Optional.empty();
    }
    List<String> fields = options.getList(FIELDS);
    List<String> declared = options.getList(DECLARED);
    List<String> evidence = options.getList(EVIDENCE);
    List<Source> sources = new ArrayList<>();
    for (Column column : Schema.parse(options.get(SCHEMA).orElseThrow()).columns()) {
      int i = sources.size();
      sources.add(
          new Source(
              column,
              Integer.parseInt(fields.get(i)),
              Boolean.parseBoolean(declared.get(i)),
              Integer.parseInt(evidence.get(i))));
    }
    Expectation expected =
        new Expectation(options.get(SEPARATOR).orElse(""), options.getList(HEADER));
    return Optional.of(
        new Settlement(
            options.get(FIRST_FILE).orElseThrow(),
            expected,
            Matching.valueOf(options.get(MATCHING).orElseThrow()),
            sources));
  }

  ReadOptions addTo(ReadOptions options) {
    return options.withNotes(
        options
            .notes()
            .with(FIRST_FILE, firstFile)
            .with(SEPARATOR, expected.separator())
            .withList(HEADER, expected.names())
            .with(MATCHING, matching.name())
            .with(SCHEMA, schema().toString())
            .withList(FIELDS, each(Source::field))
            .withList(DECLARED, each(Source::declared))
            .withList(EVIDENCE, each(Source::evidence)));
  }

  private List<String> each(Function<Source, Object> property) {
    return sources.stream().map(property).map(String::valueOf).toList();
  }

  Schema schema() {
    return Schema.of(sources.stream().map(Source::column).toList());
  }

  int[] evidence() {
    return sources.stream().mapToInt(Source::evidence).toArray();
  }

  Settlement with(int[] evidence) {
    return new Settlement(
        firstFile,
        expected,
        matching,
        IntStream.range(0, evidence.length)
            .mapToObj(i -> sources.get(i).with(evidence[i]))
            .toList());
  }
}
