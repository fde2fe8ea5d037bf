package dev.inlay.input.internal.columns;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches the columns of files by name, and widens their types to hold every file's values. */
public final class Unifier {
  private final List<Column> columns = new ArrayList<>();

  /** For each column, the file that last changed its type. */
  private final List<String> witnesses = new ArrayList<>();

  private final Map<String, String> unitWarnings = new LinkedHashMap<>();
  private final boolean unites;
  private @Nullable String firstFile;

  /** A column has two types that do not widen. */
  public static final class Clash extends DataException {
    private static final long serialVersionUID = 1;

    public final String column;

    Clash(String column, String message) {
      super(message);
      this.column = column;
    }
  }

  public Unifier(ReadOptions options) {
    unites = options.get(SharedOptions.UNION_COLUMNS);
  }

  public static Unifier of(List<FormatGroup> groups, ReadOptions options) throws DataException {
    Unifier unifier = new Unifier(options);
    for (FormatGroup group : groups) {
      unifier.add(group.firstFile(), group.columns());
    }
    return unifier;
  }

  public Schema schema() {
    return Schema.of(columns);
  }

  public List<String> warnings() {
    return List.copyOf(unitWarnings.values());
  }

  public void add(String file, Schema schema) throws DataException {
    if (firstFile == null) {
      firstFile = file;
      columns.addAll(schema.columns());
      witnesses.addAll(Collections.nCopies(schema.size(), file));
      return;
    }
    BitSet matched = new BitSet();
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i).name();
      int position = schema.find(name);
      if (unites && (position < 0 || matched.get(position))) {
        columns.set(i, columns.get(i).withNullable(true));
        continue;
      }
      if (position < 0 || matched.get(position)) {
        throw differs(file, "has no column \"" + name + "\", which " + firstFile + " has");
      }
      matched.set(position);
      merge(i, schema.column(position), file);
    }
    for (int i = matched.nextClearBit(0); i < schema.size(); i = matched.nextClearBit(i + 1)) {
      if (!unites) {
        throw differs(
            file,
            "has a column \"" + schema.column(i).name() + "\", which " + firstFile + " lacks");
      }
      columns.add(schema.column(i).withNullable(true));
      witnesses.add(file);
    }
  }

  private static DataException differs(String file, String how) {
    return new DataException(
        file
            + " "
            + how
            + ". InputBuilder.columns() reads only those that you name, and InputBuilder.unionColumns() reads all.");
  }

  private void merge(int position, Column other, String file) throws DataException {
    Column column = columns.get(position);
    Optional<Type> wider = column.type().widen(other.type());
    if (wider.isEmpty()) {
      throw new Clash(
          column.name(),
          ("%s: column \"%s\" is %s, but in %s it is %s, and no type holds both without loss."
                  + " Declare one with InputBuilder.type(), or leave the column out with InputBuilder.columns().")
              .formatted(file, other.name(), other.type(), witnesses.get(position), column.type()));
    }
    if (!wider.get().equals(column.type())) {
      witnesses.set(position, file);
    }
    if (!column.unit().isEmpty()
        && !other.unit().isEmpty()
        && !column.unit().equals(other.unit())) {
      unitWarnings.putIfAbsent(
          column.name(),
          "%s: column \"%s\" is in %s, but earlier files have it in %s. No value is converted."
              .formatted(file, other.name(), other.unit(), column.unit()));
    }
    Column merged =
        column.withType(wider.get()).withNullable(column.nullable() || other.nullable());
    columns.set(
        position,
        ColumnNotes.filledFrom(merged, other)
            .withShape(column.shape().equals(other.shape()) ? merged.shape() : List.of()));
  }
}
