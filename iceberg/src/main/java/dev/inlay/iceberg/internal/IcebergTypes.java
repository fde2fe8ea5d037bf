package dev.inlay.iceberg.internal;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.internal.value.Bounds;
import dev.inlay.internal.value.Portable;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Inlay's types and Iceberg's, each in the other's terms. */
final class IcebergTypes {
  private static final String NO_NANOSECONDS =
      "Column \"%s\" has nanoseconds, which this table cannot hold. WriteOptions.withPortable() cuts them, and InputBuilder.type() can keep them as a string.";

  private IcebergTypes() {}

  /** Keeps nanoseconds only in a column that has them in the table. */
  static Schema storable(Schema rows, @Nullable Schema table) {
    List<Column> columns = new ArrayList<>();
    for (Column column : rows.columns()) {
      boolean isInTable =
          table != null
              && table.find(column.name()) >= 0
              && table.column(column.name()).type().equals(column.type());
      columns.add(
          isInTable
              ? column
              : Portable.mapLeaves(Schema.of(column), type -> storable(type, column)).column(0));
    }
    return Schema.of(columns);
  }

  private static Type storable(Type type, Column column) {
    if (type.resolution() == Resolution.NANOS && type.kind() != Kind.DURATION) {
      throw new UsageException(NO_NANOSECONDS.formatted(column.name()));
    }
    return switch (type.kind()) {
      case BYTE, SHORT, UBYTE, USHORT -> Type.INT;
      case ENUM, DURATION -> Type.STRING;
      case TIME -> Type.TIME;
      case TIMESTAMP -> Type.TIMESTAMP;
      case TIMESTAMPTZ -> Type.TIMESTAMPTZ;
      case NULL, JSON, DECIMAL, UINT, ULONG -> Portable.leaf(type);
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, BYTES, UUID, DATE, LIST, STRUCT, MAP -> type;
    };
  }

  /** For {@link #storable} columns. The ids are arbitrary. */
  static org.apache.iceberg.Schema toIceberg(Schema schema) {
    return new org.apache.iceberg.Schema(fields(schema, new AtomicInteger()));
  }

  private static List<Types.NestedField> fields(Schema schema, AtomicInteger ids) {
    List<Types.NestedField> fields = new ArrayList<>();
    for (Column column : schema.columns()) {
      String doc =
          (column.description() + (column.unit().isEmpty() ? "" : " [" + column.unit() + "]"))
              .strip();
      fields.add(
          Types.NestedField.builder()
              .withId(ids.incrementAndGet())
              .withName(column.name())
              .isOptional(column.nullable())
              .ofType(toIceberg(column.type(), ids))
              .withDoc(doc.isEmpty() ? null : doc)
              .build());
    }
    return fields;
  }

  private static org.apache.iceberg.types.Type toIceberg(Type type, AtomicInteger ids) {
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, UUID, DATE, TIME, DECIMAL ->
          Types.fromPrimitiveString(type.toString());
      case TIMESTAMP, TIMESTAMPTZ ->
          Types.fromPrimitiveString(type.toString().replace("(ns)", "_ns"));
      case BYTES -> Types.BinaryType.get();
      case STRUCT -> Types.StructType.of(fields(type.fields(), ids));
      case LIST ->
          type.element().nullable()
              ? Types.ListType.ofOptional(
                  ids.incrementAndGet(), toIceberg(type.element().type(), ids))
              : Types.ListType.ofRequired(
                  ids.incrementAndGet(), toIceberg(type.element().type(), ids));
      case MAP -> {
        List<Types.NestedField> entry = fields(type.element().type().fields(), ids);
        Types.NestedField key = entry.get(0);
        Types.NestedField value = entry.get(1);
        yield value.isOptional()
            ? Types.MapType.ofOptional(key.fieldId(), value.fieldId(), key.type(), value.type())
            : Types.MapType.ofRequired(key.fieldId(), value.fieldId(), key.type(), value.type());
      }
      case NULL, BYTE, SHORT, UBYTE, USHORT, UINT, ULONG, ENUM, JSON, DURATION ->
          throw new IllegalArgumentException(type + " is not storable");
    };
  }

  static Schema toInlay(Types.StructType struct) {
    return Schema.of(
        struct.fields().stream()
            .map(
                field ->
                    Column.of(field.name(), toInlay(field.type(), field.name()))
                        .withNullable(field.isOptional()))
            .toList());
  }

  static Type toInlay(org.apache.iceberg.types.Type type, String column) {
    return switch (type.typeId()) {
      case BOOLEAN,
          INTEGER,
          LONG,
          FLOAT,
          DOUBLE,
          STRING,
          UUID,
          DATE,
          TIME,
          DECIMAL,
          TIMESTAMP,
          TIMESTAMP_NANO ->
          Type.parse(type.toString().replace("_ns", "(ns)"));
      case BINARY -> Type.BYTES;
      case STRUCT -> Type.struct(toInlay(type.asStructType()));
      case LIST ->
          Type.list(
              toInlay(type.asListType().elementType(), column),
              type.asListType().isElementOptional());
      case MAP ->
          Type.map(
              toInlay(type.asMapType().keyType(), column),
              toInlay(type.asMapType().valueType(), column),
              type.asMapType().isValueOptional());
      default ->
          throw new UsageException(
              "Inlay cannot write the table's column \"%s\", which is %s.".formatted(column, type));
    };
  }

  /** Each field's id, and then those of its parts. */
  static Stream<Integer> ids(List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(
            field ->
                Stream.concat(
                    Stream.of(field.fieldId()),
                    field.type().isNestedType()
                        ? ids(field.type().asNestedType().fields())
                        : Stream.empty()));
  }

  /** One of a key's values as Iceberg holds it in a partition. */
  static @Nullable Object partitionValue(
      @Nullable Object value, org.apache.iceberg.types.Type type) {
    if (value == null) {
      return null;
    }
    Schema one = Schema.of(Column.of("value", toInlay(type, "value")));
    Tuple held = Tuple.of(one, Bounds.fit(Key.of(value), one).get(0));
    Class<?> wanted = type.typeId().javaClass();
    if (wanted == Integer.class) {
      return held.getInt(0);
    }
    if (wanted == Long.class) {
      return held.getLong(0);
    }
    return held.get(0) instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : held.get(0);
  }
}
