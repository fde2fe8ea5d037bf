package dev.inlay.tuple;

import dev.inlay.error.UsageException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Columns in order, each with a name of its own. Immutable.
 *
 * <pre>{@code
 * Schema stars = Schema.parse("id:long not null,name:string,seen:date");
 * Schema flux = Schema.of(Column.of("flux", Type.DOUBLE).withUnit("Jy"));
 * }</pre>
 */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_NAMES_IN_A_MESSAGE = 40;

  private final List<Column> columns;
  private final Map<String, Integer> positions = new HashMap<>();
  final Storage[] storage;

  private Schema(List<Column> columns) {
    this.columns = List.copyOf(columns);
    this.storage = new Storage[columns.size()];
    for (int i = 0; i < storage.length; i++) {
      Column column = this.columns.get(i);
      storage[i] = column.type().storage();
      if (positions.put(column.name(), i) != null) {
        throw new UsageException("Two columns are named \"" + column.name() + "\".");
      }
    }
  }

  /** These columns, in this order. */
  public static Schema of(Column... columns) {
    return new Schema(List.of(columns));
  }

  /** These columns, in this order. */
  public static Schema of(List<Column> columns) {
    return new Schema(columns);
  }

  /**
   * Reads a schema as {@link #toString} writes it: {@code id:long not null,"a, b":string,v:double
   * unit "km"}. A name needs double quotes only if it holds punctuation that the syntax uses, or
   * starts or ends with a blank.
   */
  public static Schema parse(String text) {
    return new SchemaParser(text).wholeSchema();
  }

  /** The columns, in order. */
  public List<Column> columns() {
    return columns;
  }

  /** The columns' names, in order. */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The number of columns. */
  public int size() {
    return storage.length;
  }

  /** The column at a position, from 0. */
  public Column column(int position) {
    return columns.get(position);
  }

  /** The column that {@link #position} finds. */
  public Column column(String name) {
    return columns.get(position(name));
  }

  /** The position of the column with this name, or of the only one that differs in case; or -1. */
  public int find(String name) {
    Integer exact = positions.get(name);
    if (exact != null) {
      return exact;
    }
    int[] fits =
        IntStream.range(0, size()).filter(i -> column(i).name().equalsIgnoreCase(name)).toArray();
    return fits.length == 1 ? fits[0] : -1;
  }

  /**
   * As {@link #find}, for a column that has to be there.
   *
   * @throws UsageException if it is not; the message lists the columns
   */
  public int position(String name) {
    int position = find(name);
    if (position < 0) {
      String known =
          columns.stream()
              .limit(MOST_NAMES_IN_A_MESSAGE)
              .map(column -> SchemaPrinter.name(column.name()))
              .collect(Collectors.joining(", "));
      int more = size() - MOST_NAMES_IN_A_MESSAGE;
      throw new UsageException(
          "There is no column \"%s\". The columns are: %s%s."
              .formatted(name, known, more > 0 ? " and " + more + " more" : ""));
    }
    return position;
  }

  /** The {@link #position} of each name. */
  public int[] positions(List<String> names) {
    return names.stream().mapToInt(this::position).toArray();
  }

  /** The named columns, in the order of the names. */
  public Schema select(List<String> names) {
    return new Schema(names.stream().map(this::column).toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof Schema that && columns.equals(that.columns));
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String toString() {
    return columns.stream().map(SchemaPrinter::print).collect(Collectors.joining(","));
  }
}
