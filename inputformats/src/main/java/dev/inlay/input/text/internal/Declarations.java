package dev.inlay.input.text.internal;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.text.internal.head.ColumnNames;
import dev.inlay.input.text.internal.head.Expectation;
import dev.inlay.input.text.internal.head.Head;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the user's declarations and selection to the first file's columns. */
final class Declarations {
  private final ReadOptions options;
  private final boolean hasHeader;
  private final List<String> names;
  private final List<Integer> fields;
  private final @Nullable Schema declared;

  Declarations(TextOptions text) {
    options = text.raw;
    hasHeader = text.hasHeader;
    names = options.get(SharedOptions.COLUMNS);
    fields = options.get(SharedOptions.FIELDS);
    declared = options.find(SharedOptions.SCHEMA).orElse(null);
    if (!names.isEmpty() && !fields.isEmpty()) {
      throw new UsageException("Give InputBuilder.columns() or InputBuilder.fields(), not both.");
    }
    if (declared != null && !fields.isEmpty() && declared.size() != fields.size()) {
      throw new UsageException(
          "InputBuilder.fields() selects "
              + fields.size()
              + " columns, but the schema declares "
              + declared.size()
              + ". It has to declare just the selected ones.");
    }
    if (declared != null
        && fields.isEmpty()
        && !hasHeader
        && text.layout != null
        && declared.size() != text.layout.slots().size()) {
      throw new UsageException(
          "The schema declares "
              + declared.size()
              + " columns, but TextInputBuilder.positions() or TextInputBuilder.layout() gives "
              + text.layout.slots().size()
              + ".");
    }
  }

  /** What the declarations say of the first file. */
  Expectation expectation() {
    return new Expectation("", declared != null && fields.isEmpty() ? declared.names() : List.of());
  }

  /** The columns of an input in which no file has a record. */
  Settlement withoutFile(InputFile first) throws DataException {
    if (declared == null) {
      throw new DataException(
          first
              + (first.length() == 0 ? " is empty" : " is empty but for skipped lines")
              + ", so its columns are unknown. Declare them with InputBuilder.schema().");
    }
    return finish(
        first,
        new Expectation("", declared.names()),
        declaredAt(declared, IntStream.range(0, declared.size()).toArray()),
        declared,
        null);
  }

  /** Whether the columns are those of all files' headers. */
  boolean needsEveryHeader() {
    return options.get(SharedOptions.UNION_COLUMNS)
        && hasHeader
        && declared == null
        && fields.isEmpty();
  }

  /** Takes the first file, and the names that only later ones have. */
  Settlement choose(InputFile file, Head head, List<String> laterNames) throws DataException {
    Schema own = ColumnNames.schemaOf(head.names());
    for (int field : fields) {
      if (field >= own.size()) {
        throw new UsageException(
            "InputBuilder.fields() counts from 0, and "
                + file
                + " has "
                + own.size()
                + " fields, so there is no field "
                + field
                + ".");
      }
    }
    int[] positions =
        fields.isEmpty()
            ? IntStream.range(0, own.size()).toArray()
            : fields.stream().mapToInt(Integer::intValue).toArray();
    Expectation expected = new Expectation(head.separator(), head.names());
    if (declared == null) {
      List<SettledColumn> sources =
          Stream.concat(
                  Arrays.stream(positions)
                      .mapToObj(
                          field ->
                              new SettledColumn(own.column(field), field, TypeOrigin.INFERRED, 0)),
                  laterNames.stream()
                      .map(
                          name ->
                              new SettledColumn(
                                  Column.of(name, Type.STRING), -1, TypeOrigin.INFERRED, 0)))
              .map(TypeOrigin.ofUndeclared(options))
              .toList();
      return finish(file, expected, sources, own, null);
    }
    if (!hasHeader) {
      return finish(file, expected, declaredAt(declared, positions), own, null);
    }
    List<String> header = Arrays.stream(positions).mapToObj(head.names()::get).toList();
    int[] found = FieldMap.match(file, header).findDeclared(declared, options, !fields.isEmpty());
    return finish(
        file,
        expected,
        declaredAt(declared, Arrays.stream(found).map(at -> at < 0 ? at : positions[at]).toArray()),
        own,
        options.get(SharedOptions.UNION_COLUMNS) && fields.isEmpty()
            ? null
            : new FirstHeader(
                file.toString(),
                Arrays.stream(found).filter(at -> at >= 0).mapToObj(header::get).toList()));
  }

  private List<SettledColumn> declaredAt(Schema schema, int[] positions) {
    TypeOrigin origin = TypeOrigin.ofSchema(options);
    return IntStream.range(0, positions.length)
        .mapToObj(i -> new SettledColumn(schema.column(i), positions[i], origin, 0))
        .toList();
  }

  private Settlement finish(
      InputFile file,
      Expectation expected,
      List<SettledColumn> all,
      Schema own,
      @Nullable FirstHeader header) {
    boolean unites = options.get(SharedOptions.UNION_COLUMNS);
    List<SettledColumn> sources = new ArrayList<>(all);
    Schema schema = Schema.of(all.stream().map(SettledColumn::column).toList());
    for (Column override : options.get(SharedOptions.TYPES).columns()) {
      if (schema.find(override.name()) >= 0 || !(unites || own.find(override.name()) >= 0)) {
        int position = schema.position(override.name());
        sources.set(
            position,
            new SettledColumn(
                override.withName(schema.column(position).name()),
                all.get(position).field(),
                TypeOrigin.DECLARED,
                0));
      }
    }

    return new Settlement(
        file.toString(),
        expected,
        names.isEmpty() && fields.isEmpty()
            ? Settlement.Matching.ALL
            : Settlement.Matching.SELECTED,
        unites && !names.isEmpty()
            ? among(sources, schema)
            : new SettledColumns(sources).select(names),
        header);
  }

  /** Files of another format may have the other chosen columns. */
  private SettledColumns among(List<SettledColumn> sources, Schema schema) {
    return new SettledColumns(
        names.stream().map(schema::find).filter(at -> at >= 0).map(sources::get).toList());
  }
}
