package dev.inlay.tuple;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.CommonType;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The type of a column: immutable, and equal to any type that is spelled the same. */
public final class Type implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most digits of a decimal that is stored as a long. */
  public static final int LONG_DECIMAL_DIGITS = 18;

  /** The most digits of any decimal. */
  public static final int MAX_DECIMAL_DIGITS = 76;

  /** The deepest that lists, structs and maps may nest. */
  public static final int MAX_DEPTH = 64;

  public static final Type NULL = plain(Kind.NULL);
  public static final Type BOOLEAN = plain(Kind.BOOLEAN);
  public static final Type BYTE = plain(Kind.BYTE);
  public static final Type SHORT = plain(Kind.SHORT);
  public static final Type INT = plain(Kind.INT);
  public static final Type LONG = plain(Kind.LONG);
  public static final Type UBYTE = plain(Kind.UBYTE);
  public static final Type USHORT = plain(Kind.USHORT);
  public static final Type UINT = plain(Kind.UINT);
  public static final Type ULONG = plain(Kind.ULONG);
  public static final Type FLOAT = plain(Kind.FLOAT);
  public static final Type DOUBLE = plain(Kind.DOUBLE);
  public static final Type STRING = plain(Kind.STRING);
  public static final Type JSON = plain(Kind.JSON);
  public static final Type BYTES = plain(Kind.BYTES);
  public static final Type UUID = plain(Kind.UUID);
  public static final Type DATE = plain(Kind.DATE);
  public static final Type TIME = plain(Kind.TIME);
  public static final Type TIMESTAMP = plain(Kind.TIMESTAMP);
  public static final Type TIMESTAMPTZ = plain(Kind.TIMESTAMPTZ);
  public static final Type DURATION = plain(Kind.DURATION);

  private final Kind kind;
  private final int precision;
  private final int scale;
  private final Resolution resolution;
  private final List<String> symbols;
  private final @Nullable Schema children;
  private final int depth;

  private Type(
      Kind kind,
      int precision,
      int scale,
      Resolution resolution,
      List<String> symbols,
      @Nullable Schema children) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
    this.resolution = resolution;
    this.symbols = symbols;
    this.children = children;
    this.depth =
        children == null
            ? 0
            : 1 + children.columns().stream().mapToInt(c -> c.type().depth).max().orElse(0);
    if (depth > MAX_DEPTH) {
      throw new UsageException("Types may nest at most " + MAX_DEPTH + " deep.");
    }
  }

  static Type plain(Kind kind) {
    return temporal(kind, Resolution.MICROS);
  }

  static Type temporal(Kind kind, Resolution resolution) {
    return new Type(kind, 0, 0, resolution, List.of(), null);
  }

  private static Type nested(Kind kind, Schema children) {
    return new Type(kind, 0, 0, Resolution.MICROS, List.of(), children);
  }

  /** Reads a type as {@link #toString} writes it, such as {@code list<decimal(9,2)>}. */
  public static Type parse(String text) {
    return new SchemaParser(text).wholeType();
  }

  /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
  public static Type decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_DECIMAL_DIGITS || scale < 0 || scale > precision) {
      throw new UsageException(
          "decimal(%d,%d) needs a precision from 1 to %d, and a scale from 0 to the precision."
              .formatted(precision, scale, MAX_DECIMAL_DIGITS));
    }
    return new Type(Kind.DECIMAL, precision, scale, Resolution.MICROS, List.of(), null);
  }

  /** A time of day. */
  public static Type time(Resolution resolution) {
    return temporal(Kind.TIME, resolution);
  }

  /** A date and time in no zone. */
  public static Type timestamp(Resolution resolution) {
    return temporal(Kind.TIMESTAMP, resolution);
  }

  /** An instant. */
  public static Type timestampTz(Resolution resolution) {
    return temporal(Kind.TIMESTAMPTZ, resolution);
  }

  /** A length of time. */
  public static Type duration(Resolution resolution) {
    return temporal(Kind.DURATION, resolution);
  }

  /** Text that is one of these symbols. */
  public static Type enumOf(List<String> symbols) {
    if (symbols.isEmpty() || symbols.stream().distinct().count() < symbols.size()) {
      throw new UsageException("An enum needs at least one symbol, and none twice: " + symbols);
    }
    return new Type(Kind.ENUM, 0, 0, Resolution.MICROS, List.copyOf(symbols), null);
  }

  /** A list whose elements may be null. */
  public static Type list(Type element) {
    return list(element, true);
  }

  /** A list whose elements may be null only if so declared. */
  public static Type list(Type element, boolean nullableElements) {
    return nested(
        Kind.LIST, Schema.of(Column.of("element", element).withNullable(nullableElements)));
  }

  /** A row inside a row. */
  public static Type struct(Schema fields) {
    if (fields.size() == 0) {
      throw new UsageException("A struct needs at least one field.");
    }
    return nested(Kind.STRUCT, fields);
  }

  /** A map whose values may be null. Keys never are. */
  public static Type map(Type key, Type value) {
    return map(key, value, true);
  }

  /** A map whose values may be null only if so declared. */
  public static Type map(Type key, Type value, boolean nullableValues) {
    Schema entry =
        Schema.of(
            Column.of("key", key).withNullable(false),
            Column.of("value", value).withNullable(nullableValues));
    return nested(Kind.MAP, Schema.of(Column.of("key_value", struct(entry)).withNullable(false)));
  }

  /** The family of this type. */
  public Kind kind() {
    return kind;
  }

  /** How a row holds values of this type. */
  public Storage storage() {
    return precision > LONG_DECIMAL_DIGITS ? Storage.BYTES : kind.storage;
  }

  /** A decimal's digits in all; otherwise 0. */
  public int precision() {
    return precision;
  }

  /** A decimal's digits after the point; otherwise 0. */
  public int scale() {
    return scale;
  }

  /** The tick of a time, timestamp or duration. */
  public Resolution resolution() {
    return resolution;
  }

  /** An enum's symbols; otherwise none. */
  public List<String> symbols() {
    return symbols;
  }

  /** A list's element, or a map's entry: a struct of {@code key} and {@code value}. */
  public Column element() {
    if (children == null || kind == Kind.STRUCT) {
      throw new IllegalStateException(this + " is neither a list nor a map");
    }
    return children.column(0);
  }

  /** A struct's fields. */
  public Schema fields() {
    if (children == null || kind != Kind.STRUCT) {
      throw new IllegalStateException(this + " is not a struct");
    }
    return children;
  }

  /** The narrowest type that holds the values of both without loss, if there is one. */
  public Optional<Type> widen(Type other) {
    return CommonType.LOSSLESS.of(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Type that
            && kind == that.kind
            && precision == that.precision
            && scale == that.scale
            && resolution == that.resolution
            && symbols.equals(that.symbols)
            && Objects.equals(children, that.children));
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), precision, scale, resolution.name(), symbols, children);
  }

  @Override
  public String toString() {
    return SchemaPrinter.print(this);
  }
}
