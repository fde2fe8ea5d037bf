package dev.inlay.internal.value;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The types that Spark 3, Hive and Trino all have. */
public final class Portable {
  private static final int MOST_DIGITS = 38;

  private Portable() {}

  /** The nearest such types. Only nanoseconds are lost. */
  public static Schema of(Schema schema) {
    return mapLeaves(schema, Portable::leaf);
  }

  /** Each column that makes Spark refuse a file, with its type. */
  public static List<String> beyondSpark(Schema schema) {
    Schema readable = mapLeaves(schema, type -> isBeyondSpark(type) ? Type.STRING : type);
    return IntStream.range(0, schema.size())
        .filter(i -> !schema.column(i).equals(readable.column(i)))
        .mapToObj(i -> "\"%s\" (%s)".formatted(schema.column(i).name(), schema.column(i).type()))
        .toList();
  }

  private static boolean isBeyondSpark(Type type) {
    return type.kind() == Kind.UUID
        || type.kind() == Kind.TIME
        || type.precision() > MOST_DIGITS
        || (type.kind() != Kind.DURATION && type.resolution() == Resolution.NANOS);
  }

  /** For a type that is not nested. */
  public static Type leaf(Type type) {
    return switch (type.kind()) {
      case NULL, UUID, TIME, JSON -> Type.STRING;
      case DECIMAL -> type.precision() > MOST_DIGITS ? Type.STRING : type;
      case UBYTE, USHORT, UINT, ULONG -> type.widen(Type.BYTE).orElseThrow();
      case TIMESTAMP -> type.resolution() == Resolution.NANOS ? Type.TIMESTAMP : type;
      case TIMESTAMPTZ -> type.resolution() == Resolution.NANOS ? Type.TIMESTAMPTZ : type;
      case BOOLEAN,
          BYTE,
          SHORT,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          STRING,
          ENUM,
          BYTES,
          DATE,
          DURATION,
          LIST,
          STRUCT,
          MAP ->
          type;
    };
  }

  /** Changes every type that is not nested, at any depth. */
  public static Schema mapLeaves(Schema schema, UnaryOperator<Type> change) {
    return Schema.of(
        schema.columns().stream()
            .map(column -> column.withType(mapLeaves(column.type(), change)))
            .toList());
  }

  private static Type mapLeaves(Type type, UnaryOperator<Type> change) {
    if (type.kind() == Kind.MAP) {
      Schema entry = mapLeaves(type.element().type().fields(), change);
      return Type.map(entry.column(0).type(), entry.column(1).type(), entry.column(1).nullable());
    }
    if (type.kind() == Kind.LIST) {
      return Type.list(mapLeaves(type.element().type(), change), type.element().nullable());
    }
    return type.kind() == Kind.STRUCT
        ? Type.struct(mapLeaves(type.fields(), change))
        : change.apply(type);
  }
}
