package dev.inlay.input.json.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.infer.InheritedType;
import dev.inlay.input.internal.infer.JsonEvidence;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.JsonGuard;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns that the user's declarations, a table's types and a {@link Shape} come to. */
final class JsonColumns {
  /**
   * One column.
   *
   * @param inferred its shape, if its type may widen
   */
  record Source(Column column, TypeOrigin origin, @Nullable Shape inferred) {
    JsonGuard guard(Spelling spelling, Doubts doubts) {
      if (inferred != null) {
        return inferred.guard(new JsonEvidence(spelling, doubts));
      }
      if (origin == TypeOrigin.DECLARED || !InheritedType.isGuarded(column.type())) {
        return JsonGuard.NONE;
      }
      InheritedType inherited = new InheritedType(column.type(), spelling, 0);
      return (token, text, from, to) -> inherited.admits(text, from, to);
    }
  }

  private final Map<String, Source> chosen = new LinkedHashMap<>();

  /** Takes a shape that is not used again. */
  JsonColumns(Shape rows, ReadOptions options) {
    if (!options.get(SharedOptions.FIELDS).isEmpty()) {
      throw new UsageException(
          "JSON's values have no positions for InputBuilder.fields(). Choose them with InputBuilder.columns().");
    }
    Map<String, Source> all = new LinkedHashMap<>();
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isPresent()) {
      declared
          .get()
          .columns()
          .forEach(
              column ->
                  all.put(column.name(), new Source(column, TypeOrigin.ofSchema(options), null)));
    } else {
      UnaryOperator<SettledColumn> undeclared = TypeOrigin.ofUndeclared(options);
      rows.members()
          .forEach(
              (name, shape) ->
                  all.put(
                      name,
                      source(
                          undeclared.apply(
                              new SettledColumn(
                                  Column.of(name, Type.NULL), 0, TypeOrigin.INFERRED, 0)),
                          shape)));
    }
    Schema own = schemaOf(all.values());
    for (Column typed : options.get(SharedOptions.TYPES).columns()) {
      int at = own.find(typed.name());
      String name = at < 0 ? typed.name() : own.column(at).name();
      all.put(name, new Source(typed.withName(name), TypeOrigin.DECLARED, null));
    }
    List<String> names = options.get(SharedOptions.COLUMNS);
    Schema schema = schemaOf(all.values());
    List<Source> sources = List.copyOf(all.values());
    List<String> keys = List.copyOf(all.keySet());
    for (int at : schema.positions(names.isEmpty() ? schema.names() : names)) {
      chosen.put(keys.get(at), sources.get(at));
    }
  }

  private static Source source(SettledColumn settled, Shape shape) {
    Column column = settled.column();
    Optional<Shape> inferred =
        switch (settled.origin()) {
          case INFERRED -> Optional.of(shape);
          case EVOLVING -> Shape.of(column.type()).map(held -> held.merge(shape));
          case DECLARED, INHERITED -> Optional.empty();
        };
    return new Source(
        inferred.map(all -> column.withType(all.type())).orElse(column),
        settled.origin(),
        inferred.orElse(null));
  }

  private static Schema schemaOf(Collection<Source> sources) {
    return Schema.of(sources.stream().map(Source::column).toList());
  }

  Schema schema() {
    return schemaOf(chosen.values());
  }

  /** By the name that the lines have for each. */
  Map<String, Source> byKey() {
    return chosen;
  }

  List<String> doubts() {
    List<String> warnings = new ArrayList<>();
    chosen.forEach(
        (name, source) ->
            Optional.ofNullable(source.inferred)
                .ifPresent(shape -> shape.addDoubts(name, warnings)));
    return warnings;
  }
}
