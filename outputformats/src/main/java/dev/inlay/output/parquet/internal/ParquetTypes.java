package dev.inlay.output.parquet.internal;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.jsonType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.listType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timeType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.unknownType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.uuidType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.inlay.internal.codec.Wire;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** The Parquet type of each Inlay type. */
final class ParquetTypes {
  private static final int INT32_DECIMAL_DIGITS = 9;

  private ParquetTypes() {}

  static MessageType of(Schema schema) {
    return new MessageType("schema", fields(schema));
  }

  /** Numbers each field and then its parts. The repeated group of a list or map gets no number. */
  static MessageType withIds(MessageType type, List<Integer> ids) {
    return ids.isEmpty()
        ? type
        : new MessageType(type.getName(), withIds(type.getFields(), ids.iterator()));
  }

  private static List<org.apache.parquet.schema.Type> withIds(
      List<org.apache.parquet.schema.Type> fields, Iterator<Integer> ids) {
    List<org.apache.parquet.schema.Type> numbered = new ArrayList<>();
    for (org.apache.parquet.schema.Type field : fields) {
      org.apache.parquet.schema.Type own =
          field.isRepetition(Repetition.REPEATED) ? field : field.withId(ids.next());
      numbered.add(
          own.isPrimitive()
              ? own
              : own.asGroupType().withNewFields(withIds(own.asGroupType().getFields(), ids)));
    }
    return numbered;
  }

  /** Whether any column is a duration or holds one, which these types cannot say. */
  static boolean hasDuration(List<Column> columns) {
    return columns.stream()
        .anyMatch(column -> column.type().kind() == Kind.DURATION || hasDuration(children(column)));
  }

  static List<Column> children(Column column) {
    Type type = column.type();
    return switch (type.storage()) {
      case STRUCT -> type.fields().columns();
      case LIST -> List.of(type.element());
      case NONE, LONG, DOUBLE, BYTES -> List.of();
    };
  }

  private static org.apache.parquet.schema.Type[] fields(Schema schema) {
    return schema.columns().stream()
        .map(ParquetTypes::field)
        .toArray(org.apache.parquet.schema.Type[]::new);
  }

  private static org.apache.parquet.schema.Type field(Column column) {
    Type type = column.type();
    Repetition repetition = column.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED;
    Types.GroupBuilder<GroupType> group = Types.buildGroup(repetition);
    return switch (type.storage()) {
      case NONE, LONG, DOUBLE, BYTES -> primitive(type, repetition).named(column.name());
      case STRUCT -> group.addFields(fields(type.fields())).named(column.name());
      case LIST -> {
        boolean map = type.kind() == Kind.MAP;
        GroupType repeated =
            map
                ? new GroupType(
                    Repetition.REPEATED, "key_value", fields(type.element().type().fields()))
                : new GroupType(Repetition.REPEATED, "list", field(type.element()));
        yield group.as(map ? mapType() : listType()).addField(repeated).named(column.name());
      }
    };
  }

  private static Types.PrimitiveBuilder<PrimitiveType> primitive(Type type, Repetition repetition) {
    TimeUnit unit = TimeUnit.valueOf(type.resolution().name());
    return switch (type.kind()) {
      case NULL -> Types.primitive(INT32, repetition).as(unknownType());
      case BOOLEAN -> Types.primitive(BOOLEAN, repetition);
      case BYTE -> Types.primitive(INT32, repetition).as(intType(8, true));
      case SHORT -> Types.primitive(INT32, repetition).as(intType(16, true));
      case INT -> Types.primitive(INT32, repetition);
      case LONG, DURATION -> Types.primitive(INT64, repetition);
      case UBYTE -> Types.primitive(INT32, repetition).as(intType(8, false));
      case USHORT -> Types.primitive(INT32, repetition).as(intType(16, false));
      case UINT -> Types.primitive(INT32, repetition).as(intType(32, false));
      case ULONG -> Types.primitive(INT64, repetition).as(intType(64, false));
      // parquet-java's default for these is the IEEE total order, which older readers do not know.
      case FLOAT -> Types.primitive(FLOAT, repetition).columnOrder(ColumnOrder.typeDefined());
      case DOUBLE -> Types.primitive(DOUBLE, repetition).columnOrder(ColumnOrder.typeDefined());
      case DECIMAL ->
          decimal(type.precision(), repetition).as(decimalType(type.scale(), type.precision()));
      // Arrow reads Parquet's own ENUM as bytes.
      case STRING, ENUM -> Types.primitive(BINARY, repetition).as(stringType());
      case JSON -> Types.primitive(BINARY, repetition).as(jsonType());
      case BYTES -> Types.primitive(BINARY, repetition);
      case UUID ->
          Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(Wire.UUID_BYTES).as(uuidType());
      case DATE -> Types.primitive(INT32, repetition).as(dateType());
      case TIME ->
          Types.primitive(type.resolution() == Resolution.MILLIS ? INT32 : INT64, repetition)
              .as(timeType(false, unit));
      case TIMESTAMP, TIMESTAMPTZ ->
          Types.primitive(INT64, repetition)
              .as(timestampType(type.kind() == Kind.TIMESTAMPTZ, unit));
      case LIST, STRUCT, MAP -> throw new IllegalArgumentException(type + " is not primitive");
    };
  }

  private static Types.PrimitiveBuilder<PrimitiveType> decimal(int digits, Repetition repetition) {
    if (digits <= Type.LONG_DECIMAL_DIGITS) {
      return Types.primitive(digits <= INT32_DECIMAL_DIGITS ? INT32 : INT64, repetition);
    }
    int bytes = BigInteger.TEN.pow(digits).bitLength() / Byte.SIZE + 1;
    return Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(bytes);
  }
}
