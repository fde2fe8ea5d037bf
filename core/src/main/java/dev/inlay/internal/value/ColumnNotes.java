package dev.inlay.internal.value;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.util.List;

/** What a column says beside its name and type: its unit, description, UCD and shape. */
public final class ColumnNotes {
  /** The footer key of a schema that has more than {@link #readableByAllReleases}. */
  public static final String FOOTER_KEY = "inlay.full-schema";

  private ColumnNotes() {}

  /** The column, with another's notes where it has none. */
  public static Column filledFrom(Column column, Column other) {
    return column
        .withUnit(column.unit().isEmpty() ? other.unit() : column.unit())
        .withDescription(
            column.description().isEmpty() ? other.description() : column.description())
        .withUcd(column.ucd().isEmpty() ? other.ucd() : column.ucd())
        .withShape(
            column.shape().isEmpty() ? other.withType(column.type()).shape() : column.shape());
  }

  public static Column without(Column column) {
    return Column.of(column.name(), column.type()).withNullable(column.nullable());
  }

  /** The first release cannot parse a UCD or a shape, so files keep those apart. */
  public static Schema readableByAllReleases(Schema schema) {
    return Schema.of(
        schema.columns().stream().map(column -> column.withUcd("").withShape(List.of())).toList());
  }

  /** Whether a value that is not null has these lengths, level by level. */
  public static boolean hasShape(Values from, int at, List<Integer> shape) {
    if (from.isNull(at) || from.getList(at).size() != shape.get(0)) {
      return false;
    }
    for (int i = 0; shape.size() > 1 && i < shape.get(0); i++) {
      if (!hasShape(from.getList(at), i, shape.subList(1, shape.size()))) {
        return false;
      }
    }
    return true;
  }

  /** The type inside all lists. */
  public static Type innermost(Type type) {
    return type.kind() == Kind.LIST ? innermost(type.element().type()) : type;
  }

  /** Whether a type is a complex number, as FITS and ECSV give one. */
  public static boolean isComplex(Type type) {
    return type.kind() == Kind.STRUCT
        && type.fields().names().equals(List.of("real", "imag"))
        && type.fields().columns().stream()
            .allMatch(part -> part.type().storage() == Storage.DOUBLE);
  }
}
