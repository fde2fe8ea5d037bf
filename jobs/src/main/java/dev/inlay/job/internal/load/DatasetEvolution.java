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
import java.util.List;

/**
 * Lets a dataset's columns change only where its order, its folders and every stored value survive.
 */
record DatasetEvolution(Basis basis) {
  /** A double holds every whole number up to this. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  Schema toHold(Schema given) throws IOException {
    Schema table = basis.schema();
    for (String key : basis.sortKey(table).names()) {
      if (given.find(key) < 0) {
        throw new DataException(
            "The new files lack \"%s\", which the dataset is sorted by.".formatted(key));
      }
    }
    Schema evolved = Evolution.toHold(table, given);
    if (!evolved.equals(table) && !basis.append().statesSchema()) {
      throw new DataException(
          "Another program wrote the dataset, so its columns cannot change. First import it onto itself, with WriteMode.OVERWRITE.");
    }
    for (Column old : table.columns()) {
      Type wider = evolved.column(old.name()).type();
      if (!wider.equals(old.type())) {
        requireOrderKept(old, wider);
        requireStoredValuesFit(old, wider);
      }
    }
    Evolution.describe(table, evolved)
        .map(
            changes ->
                changes
                    + " Until it is compacted, other programs have to unite its files' columns by name.")
        .ifPresent(basis.write().runner().listener()::warning);
    return evolved;
  }

  private void requireOrderKept(Column old, Type wider) throws DataException {
    if (basis.append().partitionBy().contains(old.name()) && !wider.kind().isInteger()) {
      throw new DataException(
          "Column \"%s\" would become %s, but it names the dataset's folders as %s. Keep the type with InputBuilder.type()."
              .formatted(old.name(), wider, old.type()));
    }
    Kind kind = old.type().kind();
    if (wider.kind().isText()
        && !kind.isText()
        && kind != Kind.NULL
        && basis.append().index().contains(old.name())) {
      throw new DataException(
          ("Column \"%s\" would become text, which sorts in another order than its %s does, and the dataset is sorted by it."
                  + " Keep the type with InputBuilder.type(), or first import the dataset onto itself with the column as a string.")
              .formatted(old.name(), old.type()));
    }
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
