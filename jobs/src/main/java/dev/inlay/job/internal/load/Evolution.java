package dev.inlay.job.internal.load;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the schema that holds both a table's rows and new ones. Whether the table can take it is
 * for others to judge.
 */
final class Evolution {
  private Evolution() {}

  /** The table's columns, widened where they have to be, and then the new ones. */
  static Schema toHold(Schema table, Schema given) throws DataException {
    List<Column> columns = new ArrayList<>();
    Set<Integer> matched = new HashSet<>();
    for (Column old : table.columns()) {
      int at = given.find(old.name());
      matched.add(at);
      columns.add(
          at < 0
              ? old.withNullable(true)
              : old.withType(wider(old, given.column(at).type()))
                  .withNullable(old.nullable() || given.column(at).nullable()));
    }
    IntStream.range(0, given.size())
        .filter(at -> !matched.contains(at))
        .forEach(at -> columns.add(given.column(at).withNullable(true)));
    return Schema.of(columns);
  }

  /** The new columns, not null where the table's are. Other writers rely on that. */
  static Schema withRequiredOf(Schema table, Schema given) {
    return Schema.of(
        given.columns().stream()
            .map(
                column ->
                    table.find(column.name()) < 0 || table.column(column.name()).nullable()
                        ? column
                        : column.withNullable(false))
            .toList());
  }

  private static Type wider(Column column, Type given) throws DataException {
    Type old = column.type();
    Optional<Type> lossless = old.widen(given);
    if (lossless.isPresent()) {
      return lossless.get();
    }
    if (old.kind().isNumber() && given.kind().isNumber()) {
      // Each new value is checked as it is converted.
      return Type.DOUBLE;
    }
    if (!old.kind().isNested()
        && !given.kind().isNested()
        && (old.kind().isText() || given.kind().isText())) {
      return Type.STRING;
    }
    throw new DataException(
        "Column \"%s\" is %s in the table and %s in the new files, and no type holds both. %s"
            .formatted(
                column.name(),
                old,
                given,
                old.kind() == Kind.STRUCT && given.kind() == Kind.STRUCT
                    ? "WriteOptions.withEvolve() adds no field to a struct. Load all the files anew, with WriteMode.OVERWRITE."
                    : "Declare one with InputBuilder.type()."));
  }

  /** A sentence, if a column is added, has another type, or may now be null. */
  static Optional<String> describe(Schema table, Schema evolved) {
    List<String> changes = new ArrayList<>();
    for (int i = 0; i < evolved.size(); i++) {
      Column column = evolved.column(i);
      if (i >= table.size()) {
        changes.add("\"%s\" is added as %s".formatted(column.name(), column.type()));
      } else if (!column.type().equals(table.column(i).type())) {
        changes.add(
            "\"%s\" becomes %s, from %s"
                .formatted(column.name(), column.type(), table.column(i).type()));
      } else if (column.nullable() && !table.column(i).nullable()) {
        changes.add("\"%s\" may now be null".formatted(column.name()));
      }
    }
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of("The table's columns change: " + String.join("; ", changes) + ".");
  }
}
