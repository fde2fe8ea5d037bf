package dev.inlay.tuple;

import dev.inlay.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A name, which may be any text, with a type and perhaps notes such as a unit. Immutable. */
public final class Column implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Type type;
  private final boolean nullable;
  private final String unit;
  private final String description;
  private final String ucd;
  private final List<Integer> shape;

  private Column(
      String name,
      Type type,
      boolean nullable,
      String unit,
      String description,
      String ucd,
      List<Integer> shape) {
    this.ucd = Objects.requireNonNull(ucd);
    this.shape = List.copyOf(shape);
    this.name = Objects.requireNonNull(name);
    this.type = type;
    this.nullable = nullable || type.kind() == Kind.NULL;
    this.unit = Objects.requireNonNull(unit);
    this.description = Objects.requireNonNull(description);
  }

  /** A nullable column. */
  public static Column of(String name, Type type) {
    return new Column(name, type, true, "", "", "", List.of());
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The type. */
  public Type type() {
    return type;
  }

  /** Whether a value may be null. */
  public boolean nullable() {
    return nullable;
  }

  /** The physical unit, such as {@code km/s}; empty if there is none. */
  public String unit() {
    return unit;
  }

  /** What the column holds, in words; empty if that is not known. */
  public String description() {
    return description;
  }

  /**
   * What the column holds, as an IVOA Unified Content Descriptor such as {@code pos.eq.ra}; or
   * empty.
   */
  public String ucd() {
    return ucd;
  }

  /**
   * For lists that are arrays of one size, the length at each level from the outermost; otherwise
   * none.
   */
  public List<Integer> shape() {
    return shape;
  }

  /** A copy with this {@link #ucd}. */
  public Column withUcd(String ucd) {
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  /**
   * A copy with this {@link #shape}. It describes the values, and does not restrict them.
   *
   * @throws UsageException unless it is empty, or has a length above 0 for each level of lists
   */
  public Column withShape(List<Integer> shape) {
    if (!shape.isEmpty()
        && (shape.size() != listDepth(type) || shape.stream().anyMatch(length -> length < 1))) {
      throw new UsageException("The shape %s does not fit the type %s.".formatted(shape, type));
    }
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  private static int listDepth(Type type) {
    return type.kind() == Kind.LIST ? 1 + listDepth(type.element().type()) : 0;
  }

  /** A column that an earlier release serialized has neither. */
  private Object readResolve() {
    return ucd == null ? new Column(name, type, nullable, unit, description, "", List.of()) : this;
  }

  /** A copy with another name. */
  public Column withName(String name) {
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  /** A copy with another type. */
  public Column withType(Type type) {
    return new Column(
        name,
        type,
        nullable,
        unit,
        description,
        ucd,
        shape.size() == listDepth(type) ? shape : List.of());
  }

  /** A copy that allows or forbids nulls. */
  public Column withNullable(boolean nullable) {
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  /** A copy with this unit. */
  public Column withUnit(String unit) {
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  /** A copy with this description. */
  public Column withDescription(String description) {
    return new Column(name, type, nullable, unit, description, ucd, shape);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column that
        && name.equals(that.name)
        && type.equals(that.type)
        && nullable == that.nullable
        && unit.equals(that.unit)
        && description.equals(that.description)
        && ucd.equals(that.ucd)
        && shape.equals(that.shape);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, nullable, unit, description);
  }

  @Override
  public String toString() {
    return SchemaPrinter.print(this);
  }
}
