package dev.inlay.input.avro.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.Wire;
import dev.inlay.shuffle.AvroSchemas;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;

/** The columns that an Avro schema describes. */
public final class AvroTypes {
  /** Named types can be reused, so a short schema may unfold into any number of fields. */
  private static final int MOST_TYPES = 100_000;

  private static final Type DURATION =
      Type.struct(
          Schema.parse("months:uint32 not null,days:uint32 not null,millis:uint32 not null"));

  private final List<String> enclosingRecords = new ArrayList<>();
  private int types;
  private int depth;

  private AvroTypes() {}

  /**
   * A record's fields, or else one column named {@code value}.
   *
   * @throws UsageException if the text is no Avro schema, or columns cannot hold its values
   */
  public static Schema toSchema(String avroSchemaJson) {
    return toSchema(parse(avroSchemaJson));
  }

  static org.apache.avro.Schema parse(String json) {
    try {
      return new org.apache.avro.Schema.Parser(NameValidator.NO_VALIDATION)
          .setValidateDefaults(false)
          .parse(json);
    } catch (RuntimeException e) {
      // Avro reports some faults, such as an unknown type, with plain runtime exceptions.
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new UsageException("The Avro schema is not valid: " + reason, e);
    }
  }

  static Schema toSchema(org.apache.avro.Schema avro) {
    if (avro.getType() != org.apache.avro.Schema.Type.RECORD) {
      return Schema.of(new AvroTypes().column("value", avro));
    }
    String exactText = avro.getProp(AvroSchemas.SCHEMA_PROPERTY);
    if (exactText != null) {
      Schema exact = Schema.parse(exactText);
      // Another program may have changed the fields and kept the property.
      if (parse(AvroSchemas.json(exact)).equals(avro)) {
        return exact;
      }
    }
    return new AvroTypes().fields(avro);
  }

  /** A union's branches other than null; or any other type alone. */
  static List<org.apache.avro.Schema> valueBranches(org.apache.avro.Schema avro) {
    return avro.isUnion()
        ? avro.getTypes().stream().filter(branch -> !branch.isNullable()).toList()
        : List.of(avro);
  }

  private Schema fields(org.apache.avro.Schema record) {
    if (enclosingRecords.contains(record.getFullName())) {
      throw new UsageException(
          "The Avro record %s is recursive, and columns cannot hold that."
              .formatted(record.getFullName()));
    }
    enclosingRecords.add(record.getFullName());
    List<Column> columns = new ArrayList<>();
    for (org.apache.avro.Schema.Field field : record.getFields()) {
      String description = Objects.requireNonNullElse(field.doc(), "");
      columns.add(column(field.name(), field.schema()).withDescription(description));
    }
    enclosingRecords.remove(enclosingRecords.size() - 1);
    return Schema.of(columns);
  }

  private Column column(String name, org.apache.avro.Schema avro) {
    if (++types > MOST_TYPES || ++depth > 2 * Type.MAX_DEPTH) {
      throw new UsageException(
          "An Avro schema may have %s fields and nest %s deep."
              .formatted(MOST_TYPES, Type.MAX_DEPTH));
    }
    Column column = Column.of(name, type(avro));
    depth--;
    return column.withNullable(avro.isNullable());
  }

  private Type type(org.apache.avro.Schema avro) {
    String logical = Objects.requireNonNullElse(avro.getProp("logicalType"), "");
    return switch (avro.getType()) {
      case NULL -> Type.NULL;
      case BOOLEAN -> Type.BOOLEAN;
      case INT -> intType(logical);
      case LONG -> longType(logical);
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case STRING -> logical.equals("uuid") ? Type.UUID : Type.STRING;
      case BYTES -> logical.equals("big-decimal") ? Type.STRING : binaryType(avro);
      case FIXED -> fixedType(avro, logical);
      case ENUM -> Type.enumOf(avro.getEnumSymbols());
      case ARRAY -> arrayType(column("element", avro.getElementType()), logical);
      case MAP -> {
        Column value = column("value", avro.getValueType());
        yield Type.map(Type.STRING, value.type(), value.nullable());
      }
      case RECORD -> avro.getFields().isEmpty() ? Type.NULL : Type.struct(fields(avro));
      case UNION -> unionType(valueBranches(avro));
    };
  }

  private static Type intType(String logical) {
    return switch (logical) {
      case "date" -> Type.DATE;
      case "time-millis" -> Type.time(Resolution.MILLIS);
      default -> Type.INT;
    };
  }

  private static Type longType(String logical) {
    return switch (logical) {
      case "time-micros" -> Type.TIME;
      case "timestamp-millis" -> Type.timestampTz(Resolution.MILLIS);
      case "timestamp-micros" -> Type.TIMESTAMPTZ;
      case "timestamp-nanos" -> Type.timestampTz(Resolution.NANOS);
      case "local-timestamp-millis" -> Type.timestamp(Resolution.MILLIS);
      case "local-timestamp-micros" -> Type.TIMESTAMP;
      case "local-timestamp-nanos" -> Type.timestamp(Resolution.NANOS);
      default -> Type.LONG;
    };
  }

  private static Type fixedType(org.apache.avro.Schema avro, String logical) {
    if (logical.equals("uuid") && avro.getFixedSize() == Wire.UUID_BYTES) {
      return Type.UUID;
    }
    boolean duration = logical.equals("duration") && avro.getFixedSize() == 3 * Integer.BYTES;
    return duration ? DURATION : binaryType(avro);
  }

  private static Type binaryType(org.apache.avro.Schema avro) {
    if (avro.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return decimal.getPrecision() > Type.MAX_DECIMAL_DIGITS
          ? Type.STRING
          : Type.decimal(decimal.getPrecision(), decimal.getScale());
    }
    return Type.BYTES;
  }

  /** Iceberg, like Inlay, stores a map whose keys are not text as an array of pairs. */
  private static Type arrayType(Column element, String logical) {
    if (logical.equals("map") && !element.nullable() && element.type().kind() == Kind.STRUCT) {
      Schema entry = element.type().fields();
      if (entry.size() == 2 && !entry.column(0).nullable()) {
        Column value = entry.column(1);
        return Type.map(entry.column(0).type(), value.type(), value.nullable());
      }
    }
    return Type.list(element.type(), element.nullable());
  }

  private Type unionType(List<org.apache.avro.Schema> branches) {
    List<Column> members = new ArrayList<>();
    Set<Type> memberTypes = new HashSet<>();
    for (org.apache.avro.Schema branch : branches) {
      Column member = column("member" + members.size(), branch).withNullable(true);
      members.add(member);
      memberTypes.add(member.type());
    }
    if (members.size() < 2) {
      return members.isEmpty() ? Type.NULL : members.get(0).type();
    }
    if (memberTypes.equals(Set.of(Type.INT, Type.LONG))) {
      return Type.LONG;
    }
    boolean reals = memberTypes.equals(Set.of(Type.FLOAT, Type.DOUBLE));
    return reals ? Type.DOUBLE : Type.struct(Schema.of(members));
  }
}
