package dev.inlay.asset;

import dev.inlay.asset.internal.yaml.Located;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.RowFunction;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.internal.value.CommonType;
import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds what a function produces to the columns and index that its asset declares. */
final class Declarations {
  private Declarations() {}

  static Dataset enforce(Asset asset, Dataset produced) {
    Dataset rows = asset.columns == null ? produced : conform(asset, asset.columns, produced);
    try {
      return asset.index.isEmpty() ? rows : sorted(rows, asset.index);
    } catch (UsageException e) {
      throw Located.at(asset.place("index"), e);
    }
  }

  /**
   * Rows that are in order already need no shuffle, and keep the partitions that they were given.
   */
  private static Dataset sorted(Dataset rows, List<String> index) {
    Dataset keyed = rows.indexColumns().equals(index) ? rows : rows.withIndex(index);
    return keyed.isSorted() ? keyed : keyed.repartition(WriteOptions.defaults());
  }

  private static Dataset conform(Asset asset, Schema declared, Dataset produced) {
    Dataset rows = respell(produced, declared);
    Schema found = rows.schema();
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
            "The column \"%s\" is declared as %s, but \"%s\" produces it as %s. Convert it, or declare its type at the source."
                .formatted(column.name(), column.type(), asset, type),
            null);
      }
      Column stored = merge(column, found.column(position));
      if (!stored.equals(found.column(position))) {
        rows = rows.withColumn(stored, new Widened(position, stored));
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

  /** Names match as everywhere else, so also in another case, and are stored as declared. */
  private static Dataset respell(Dataset rows, Schema declared) {
    Schema found = rows.schema();
    Map<String, String> changes = new HashMap<>();
    for (String name : declared.names()) {
      int position = found.find(name);
      if (position >= 0 && !declared.names().contains(found.column(position).name())) {
        changes.put(found.column(position).name(), name);
      }
    }
    return changes.isEmpty() ? rows : rows.rename(changes);
  }

  /** What the declaration is silent about stays as it was produced. */
  private static Column merge(Column declared, Column found) {
    return ColumnNotes.filledFrom(
        declared.withNullable(declared.nullable() && found.nullable()), found);
  }

  /** A produced column's values, in the type that is declared. */
  private static final class Widened implements RowFunction {
    private static final long serialVersionUID = 1;

    private final int position;
    private final Column column;
    private transient @Nullable Conversion conversion;
    private transient @Nullable Tuple holder;

    Widened(int position, Column column) {
      this.position = position;
      this.column = column;
    }

    @Override
    public @Nullable Object apply(Tuple row) throws DataException {
      if (row.isNull(position)) {
        if (column.nullable()) {
          return null;
        }
        throw new DataException(
            "The column \"" + column.name() + "\" is declared not null, but has a null.");
      }
      if (conversion == null || holder == null) {
        conversion = CommonType.LOSSLESS.conversion(row.column(position).type(), column.type());
        holder = new Tuple(Schema.of(column));
      }
      if (!conversion.convert(row, position, holder, 0)) {
        throw new DataException(
            "The column \"%s\" is declared as %s, which cannot hold %s."
                .formatted(column.name(), column.type(), row.get(position)));
      }
      return holder.get(0);
    }
  }
}
