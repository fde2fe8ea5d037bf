package dev.inlay.input.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.NullMatcher;
import dev.inlay.input.internal.cells.Nulls;
import dev.inlay.input.internal.infer.Findings;
import dev.inlay.input.internal.infer.InferredParser;
import dev.inlay.input.internal.infer.NearMisses;
import dev.inlay.input.internal.infer.SamplePlaces;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.NamedFields;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The names that some lines have, and what the values under each name say of its type. */
final class CellSurvey {
  /** Sets this kind of finding apart from those of {@link Findings}. */
  private static final String NAMES = "names ";

  private record Seen(Findings findings, NearMisses misses, ValueParser observer) {}

  private final Map<String, Seen> byName = new LinkedHashMap<>();
  private final Tuple unused = new Tuple(Schema.of(List.of()));
  private final ReadOptions options;
  private final Spelling spelling;
  private final NullMatcher nulls;

  CellSurvey(ReadOptions options) {
    this.options = options;
    spelling = CellOptions.spelling(options);
    nulls =
        new NullMatcher(
            new Nulls(options.get(CellOptions.NULL), false),
            LineReader.lines(options).withCharset(UTF_8).encoding());
  }

  /** Observes about this many values, and returns whether the part has more. */
  boolean sample(LineReader lines, Cells cells, long values) throws IOException {
    return read(lines, cells, values, SamplePlaces.BYTES_FROM_A_PLACE);
  }

  /** Observes the line in hand, which has been cut, and all that follow. */
  void readRest(LineReader lines, Cells cells) throws IOException {
    observe(cells.fields());
    read(lines, cells, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private boolean read(LineReader lines, Cells cells, long values, long bytes) throws IOException {
    for (long valuesRead = 0, bytesRead = 0; valuesRead < values && bytesRead < bytes; ) {
      try {
        if (!lines.next()) {
          return false;
        }
        if (cells.cut(lines)) {
          observe(cells.fields());
          valuesRead += cells.fields().names().size();
        }
      } catch (BadRecordException e) {
        // A bad line is no evidence. The task that reads it reports it.
      }
      bytesRead += lines.end() - lines.start() + 1;
    }
    return true;
  }

  private void observe(NamedFields named) throws DataException {
    Fields fields = named.fields();
    for (int cell = 0; cell < fields.count(); cell++) {
      Seen seen = byName.computeIfAbsent(named.names().get(cell), name -> unseen());
      if (!nulls.isNull(fields, cell)) {
        seen.observer.parse(fields.bytes(), fields.start(cell), fields.end(cell), unused, 0);
      }
    }
    requireFewNames(byName.size());
  }

  private static void requireFewNames(int count) throws DataException {
    if (count > Fields.MOST) {
      throw new DataException(
          "The lines have more than %d names. Choose the columns to read with %s."
              .formatted(Fields.MOST, SharedOptions.COLUMNS));
    }
  }

  private Seen unseen() {
    Findings findings = new Findings(new int[1]);
    NearMisses misses = new NearMisses(1);
    return new Seen(findings, misses, InferredParser.observer(findings, 0, spelling, misses));
  }

  /** The columns that the user declared and chose, or else those that were seen. */
  SettledColumns settle(List<String> warnings) {
    Map<String, SettledColumn> all = new LinkedHashMap<>();
    UnaryOperator<SettledColumn> undeclared = TypeOrigin.ofUndeclared(options);
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isPresent()) {
      declared
          .get()
          .columns()
          .forEach(column -> all.put(column.name(), settled(column, TypeOrigin.ofSchema(options))));
    } else {
      byName
          .keySet()
          .forEach(
              name ->
                  all.put(
                      name,
                      undeclared.apply(
                          settled(Column.of(name, Type.STRING), TypeOrigin.INFERRED))));
    }
    Schema own = new SettledColumns(List.copyOf(all.values())).schema();
    for (Column typed : options.get(SharedOptions.TYPES).columns()) {
      int at = own.find(typed.name());
      String name = at < 0 ? typed.name() : own.column(at).name();
      if (at < 0) {
        warnings.add("Column \"" + name + "\" has a declared type, but is not in the sample.");
      }
      all.put(name, settled(typed.withName(name), TypeOrigin.DECLARED));
    }
    SettledColumns chosen = choose(new SettledColumns(List.copyOf(all.values())));
    for (SettledColumn column : chosen.columns()) {
      Seen seen = byName.get(column.column().name());
      if (seen != null) {
        warnings.addAll(column.doubts(seen.misses, 0));
      }
    }
    return chosen;
  }

  private SettledColumn settled(Column column, TypeOrigin origin) {
    Seen seen = byName.get(column.name());
    return new SettledColumn(column, 0, origin, 0).with(seen == null ? 0 : seen.findings.seen(0));
  }

  private SettledColumns choose(SettledColumns all) {
    if (!options.get(SharedOptions.FIELDS).isEmpty()) {
      throw new UsageException(
          "Named values have no positions for %s. Choose them with %s."
              .formatted(SharedOptions.FIELDS, SharedOptions.COLUMNS));
    }
    return all.select(options.get(SharedOptions.COLUMNS));
  }

  /** Each name and its evidence, for {@link #addColumns}. */
  String finding() {
    List<String> items = new ArrayList<>();
    byName.forEach((name, seen) -> items.add(seen.findings.seen(0) + " " + name));
    return NAMES + ConfText.escapeList(items);
  }

  static boolean wrote(String finding) {
    return finding.startsWith(NAMES);
  }

  /** Appends the columns that these findings name and the settled ones lack. */
  static SettledColumns addColumns(
      SettledColumns settled, List<String> findings, List<String> warnings) throws DataException {
    Map<String, Integer> evidence = new LinkedHashMap<>();
    for (String finding : findings.stream().filter(CellSurvey::wrote).toList()) {
      for (String item : ConfText.unescapeList(finding.substring(NAMES.length()))) {
        String[] parts = item.split(" ", 2);
        evidence.merge(parts[1], Integer.parseInt(parts[0]), (one, other) -> one | other);
      }
    }
    settled.schema().names().forEach(evidence::remove);
    List<SettledColumn> columns = new ArrayList<>(settled.columns());
    evidence.forEach(
        (name, seen) -> {
          columns.add(
              new SettledColumn(Column.of(name, Type.STRING), 0, TypeOrigin.INFERRED, 0)
                  .with(seen));
          warnings.add("Column \"" + name + "\" was added, for values past the sample.");
        });
    requireFewNames(columns.size());
    return new SettledColumns(columns);
  }
}
