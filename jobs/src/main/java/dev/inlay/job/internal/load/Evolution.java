package dev.inlay.job.internal.load;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Scan;
import dev.inlay.input.TupleReader;
import dev.inlay.internal.value.Conversions;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the schema that holds both a dataset's rows and new ones. */
record Evolution(Basis basis) {
  /** A double holds every whole number up to this. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  /** The dataset's columns, widened where they have to be, and then the new ones. */
  Schema toHold(Schema given) throws IOException {
    Schema table = basis.schema();
    List<Column> columns = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    Set<Integer> matched = new HashSet<>();
    for (Column old : table.columns()) {
      int at = given.find(old.name());
      if (at < 0 && basis.append().index().contains(old.name())) {
        throw new DataException(
            "The new files lack \"%s\", which the dataset is sorted by.".formatted(old.name()));
      }
      Column next =
          at < 0
              ? old.withNullable(true)
              : old.withType(wider(old, given.column(at).type()))
                  .withNullable(old.nullable() || given.column(at).nullable());
      if (!next.type().equals(old.type())) {
        requireStoredValuesFit(old, next.type());
        changes.add("\"%s\" becomes %s, from %s".formatted(old.name(), next.type(), old.type()));
      }
      matched.add(at);
      columns.add(next);
    }
    for (int at = 0; at < given.size(); at++) {
      if (!matched.contains(at)) {
        columns.add(given.column(at).withNullable(true));
        changes.add(
            "\"%s\" is added as %s".formatted(given.column(at).name(), given.column(at).type()));
      }
    }
    Schema evolved = Schema.of(columns);
    if (!evolved.equals(table) && !basis.append().statesSchema()) {
      throw new DataException(
          "Another program wrote the dataset, so its columns cannot change. First import it onto itself, with WriteMode.OVERWRITE.");
    }
    if (!changes.isEmpty()) {
      basis
          .write()
          .runner()
          .listener()
          .warning(
              "The dataset's columns change: %s. Until it is compacted, other programs have to unite its files' columns by name."
                  .formatted(String.join("; ", changes)));
    }
    return evolved;
  }

  private Type wider(Column column, Type given) throws DataException {
    Type old = column.type();
    Type wider = old.widen(given).orElse(null);
    if (wider == null && old.kind().isNumber() && given.kind().isNumber()) {
      // Each new value is checked as it is converted, and the stored ones are below.
      wider = Type.DOUBLE;
    } else if (wider == null
        && !old.kind().isNested()
        && !given.kind().isNested()
        && (old.kind().isText() || given.kind().isText())) {
      wider = Type.STRING;
    }
    if (wider == null) {
      throw new DataException(
          "Column \"%s\" is %s in the dataset and %s in the new files, and no type holds both. Declare one with InputBuilder.type()."
              .formatted(column.name(), old, given));
    }
    if (wider.kind().isText()
        && !old.kind().isText()
        && old.kind() != Kind.NULL
        && basis.append().index().contains(column.name())) {
      throw new DataException(
          ("Column \"%s\" would become text, which sorts in another order than its %s does, and the dataset is sorted by it."
                  + " Keep the type with InputBuilder.type(), or first import the dataset onto itself with the column as a string.")
              .formatted(column.name(), old));
    }
    return wider;
  }

  private void requireStoredValuesFit(Column old, Type wider) throws IOException {
    boolean certain =
        wider.storage() == Storage.BYTES
            || wider.kind().isInteger()
            || wider.kind() == Kind.DECIMAL
            || old.type().kind() == Kind.FLOAT
            || old.type().kind() == Kind.NULL;
    if (certain) {
      return;
    }
    Scan values = basis.scan().select(List.of(old.name()));
    Conversions.Conversion conversion =
        requireNonNull(Conversions.between(old, old.withType(wider)));
    Tuple converted = new Tuple(Schema.of(old.withType(wider)));
    // Statistics rule out nearly all of the integers.
    List<Scan> suspects =
        old.type().kind().isInteger()
            ? List.of(
                values.within(
                    List.of(old.name()),
                    KeyRange.of(Key.of(Long.MIN_VALUE), Key.of(-EXACT_IN_DOUBLE))),
                values.within(List.of(old.name()), KeyRange.of(Key.of(EXACT_IN_DOUBLE), null)))
            : List.of(values);
    String misfit = basis.reading(() -> firstMisfit(suspects, conversion, converted));
    if (!misfit.isEmpty()) {
      throw new DataException(
          ("Column \"%s\" cannot become %s: the dataset has %s there, which that would change."
                  + " Declare a type that holds all values with InputBuilder.type(), such as a wider decimal or string.")
              .formatted(old.name(), wider, misfit));
    }
  }

  /** Empty if there is none. */
  private static String firstMisfit(
      List<Scan> scans, Conversions.Conversion conversion, Tuple converted) throws IOException {
    for (Scan scan : scans) {
      try (TupleReader rows = scan.open()) {
        for (Tuple row = rows.next(); row != null; row = rows.next()) {
          if (!conversion.convert(row, 0, converted, 0)) {
            return ValueText.of(row, 0);
          }
        }
      }
    }
    return "";
  }
}
