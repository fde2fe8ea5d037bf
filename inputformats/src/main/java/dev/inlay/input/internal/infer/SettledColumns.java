package dev.inlay.input.internal.infer;

import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.spi.InferringFormat.Inference;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The columns that were settled for all files of an input. They travel to the tasks as notes. */
public record SettledColumns(List<SettledColumn> columns) {
  private static final String SCHEMA = "schema";
  private static final String FIELDS = "fields";
  private static final String ORIGINS = "origins";
  private static final String EVIDENCE = "evidence";

  /** What {@link #inference} noted, if it has. */
  public static Optional<SettledColumns> from(ReadOptions options) {
    ReadOptions notes = options.notes();
    if (notes.get(SCHEMA).isEmpty()) {
      return Optional.empty();
    }
    List<String> fields = notes.getList(FIELDS);
    List<String> origins = notes.getList(ORIGINS);
    List<String> evidence = notes.getList(EVIDENCE);
    List<SettledColumn> columns = new ArrayList<>();
    for (Column column : Schema.parse(notes.get(SCHEMA).orElseThrow()).columns()) {
      int i = columns.size();
      columns.add(
          new SettledColumn(
              column,
              Integer.parseInt(fields.get(i)),
              TypeOrigin.valueOf(origins.get(i)),
              Integer.parseInt(evidence.get(i))));
    }
    return Optional.of(new SettledColumns(columns));
  }

  public Inference inference(ReadOptions options, List<String> warnings) {
    ReadOptions notes =
        options
            .notes()
            .with(SCHEMA, schema().toString())
            .withList(FIELDS, each(SettledColumn::field))
            .withList(ORIGINS, each(SettledColumn::origin))
            .withList(EVIDENCE, each(SettledColumn::evidence));
    return new Inference(schema(), options.withNotes(notes), warnings);
  }

  private List<String> each(Function<SettledColumn, Object> property) {
    return columns.stream().map(property).map(String::valueOf).toList();
  }

  public Schema schema() {
    return Schema.of(columns.stream().map(SettledColumn::column).toList());
  }

  public int[] evidence() {
    return columns.stream().mapToInt(SettledColumn::evidence).toArray();
  }

  /** The columns with these names, or all if there are none. */
  public SettledColumns select(List<String> names) {
    return names.isEmpty()
        ? this
        : new SettledColumns(
            Arrays.stream(schema().positions(names)).mapToObj(columns::get).toList());
  }

  public SettledColumns with(int[] evidence) {
    return new SettledColumns(
        IntStream.range(0, evidence.length)
            .mapToObj(i -> columns.get(i).with(evidence[i]))
            .toList());
  }

  /**
   * Types that also fit what each {@link WideningReader} found. It adds a warning for each change.
   */
  public SettledColumns widen(List<String> findings, List<String> warnings) {
    Findings all = Findings.merge(evidence(), findings);
    int[] evidence = all.seen;
    SettledColumns after = with(evidence);
    for (int i = 0; i < evidence.length; i++) {
      SettledColumn was = columns.get(i);
      Type type = after.columns.get(i).column().type();
      if (!type.equals(was.column().type())) {
        warnings.add(
            "Column \"%s\" was widened to %s, from %s, for values past the sample, such as %s."
                .formatted(was.column().name(), type, was.column().type(), all.cause(i)));
      }
      if (was.origin() == TypeOrigin.INFERRED && Evidence.doubt(was.evidence()).isEmpty()) {
        Evidence.doubt(evidence[i]).map(was::staysText).ifPresent(warnings::add);
      }
    }
    return after;
  }

  /**
   * How to read the wanted columns from one file.
   *
   * @param fields for each settled column, its position in that file's records
   */
  public List<TextColumn> textColumns(
      Schema wanted, int[] fields, Spelling spelling, Findings findings) {
    Schema schema = schema();
    List<TextColumn> result = new ArrayList<>();
    for (Column column : wanted.columns()) {
      int index = schema.position(column.name());
      result.add(columns.get(index).textColumn(column, fields[index], spelling, findings, index));
    }
    return result;
  }
}
