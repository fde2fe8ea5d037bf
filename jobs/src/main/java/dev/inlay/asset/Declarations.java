package dev.inlay.asset;

import dev.inlay.asset.internal.yaml.Located;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.internal.rows.Cast;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds what a function produces to the columns and index that its asset declares. */
final class Declarations {
  private Declarations() {}

  static Dataset enforce(Asset asset, Dataset produced) {
    Dataset rows = asset.columns == null ? produced : conform(asset, asset.columns, produced);
    try {
      return asset.index.isEmpty()
          ? rows
          : rows.repartition(WriteOptions.defaults().withIndex(asset.index));
    } catch (UsageException e) {
      throw Located.at(asset.place("index"), e);
    }
  }

  private static Dataset conform(Asset asset, Schema declared, Dataset produced) {
    Schema found = produced.schema();
    Dataset rows = produced;
    for (Column column : declared.columns()) {
      String place = asset.place("column " + column.name());
      int position = found.names().indexOf(column.name());
      if (position < 0) {
        throw new Located(
            place,
            "The column \"%s\" is declared, but \"%s\" produces only %s."
                .formatted(column.name(), asset, found),
            null);
      }
      Type type = found.column(position).type();
      if (!type.widen(column.type()).equals(Optional.of(column.type()))) {
        throw new Located(
            place,
            "The column \"%s\" is declared as %s, but \"%s\" produces it as %s."
                .formatted(column.name(), column.type(), asset, type),
            null);
      }
      Column stored = merge(column, found.column(position));
      if (!stored.equals(found.column(position))) {
        rows = rows.withColumn(stored, row -> fit(row.get(position), stored));
      }
    }
    for (String name : found.names()) {
      if (!declared.names().contains(name)) {
        throw new Located(
            asset.place("columns"),
            "\"%s\" produces the column \"%s\", which is not declared.".formatted(asset, name),
            null);
      }
    }
    // A step after a last repartition would have its files written twice.
    return found.names().equals(declared.names()) ? rows : rows.select(declared.names());
  }

  /** What the declaration is silent about stays as it was produced. */
  private static Column merge(Column declared, Column found) {
    return declared
        .withNullable(declared.nullable() && found.nullable())
        .withUnit(declared.unit().isEmpty() ? found.unit() : declared.unit())
        .withDescription(
            declared.description().isEmpty() ? found.description() : declared.description());
  }

  private static @Nullable Object fit(@Nullable Object value, Column column) throws DataException {
    if (value == null && !column.nullable()) {
      throw new DataException(
          "The column \"" + column.name() + "\" is declared not null, but has a null.");
    }
    return Cast.widen(value, column.type());
  }
}
