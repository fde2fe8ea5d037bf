package dev.inlay.tuple;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A name, which may be any text, with a type and perhaps a unit and a description. Immutable. */
public final class Column implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Type type;
  private final boolean nullable;
  private final String unit;
  private final String description;

  private Column(String name, Type type, boolean nullable, String unit, String description) {
    this.name = Objects.requireNonNull(name);
    this.type = type;
    this.nullable = nullable || type.kind() == Kind.NULL;
    this.unit = Objects.requireNonNull(unit);
    this.description = Objects.requireNonNull(description);
  }

  /** A nullable column. */
  public static Column of(String name, Type type) {
    return new Column(name, type, true, "", "");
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

  /** A copy with another name. */
  public Column withName(String name) {
    return new Column(name, type, nullable, unit, description);
  }

  /** A copy with another type. */
  public Column withType(Type type) {
    return new Column(name, type, nullable, unit, description);
  }

  /** A copy that allows or forbids nulls. */
  public Column withNullable(boolean nullable) {
    return new Column(name, type, nullable, unit, description);
  }

  /** A copy with this unit. */
  public Column withUnit(String unit) {
    return new Column(name, type, nullable, unit, description);
  }

  /** A copy with this description. */
  public Column withDescription(String description) {
    return new Column(name, type, nullable, unit, description);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column that
        && name.equals(that.name)
        && type.equals(that.type)
        && nullable == that.nullable
        && unit.equals(that.unit)
        && description.equals(that.description);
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
