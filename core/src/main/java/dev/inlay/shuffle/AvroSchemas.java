package dev.inlay.shuffle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.codec.Wire;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** The Avro schema with which a stock Avro reader decodes serialized tuples. */
public final class AvroSchemas {
  /** The top record's property that holds the exact schema, as {@link Schema#parse} reads it. */
  public static final String SCHEMA_PROPERTY = "inlay.schema";

  private static final int UNSIGNED_LONG_DIGITS = 20;

  private final JsonGenerator json;
  private int namedTypes;

  private interface Writing {
    void write() throws IOException;
  }

  private AvroSchemas(JsonGenerator json) {
    this.json = json;
  }

  /**
   * The Avro schema of a row, as JSON text. Fields keep their order, and their names as far as Avro
   * allows: any other character becomes an underscore.
   */
  public static String json(Schema schema) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartObject();
      new AvroSchemas(json).record("Row", schema);
      json.writeStringField(SCHEMA_PROPERTY, schema.toString());
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /**
   * The Avro schema of what {@link TupleSerialization} writes: a record of the schema's id, the
   * row's size in bytes, and the {@code row}.
   */
  public static String serializedJson(Schema schema) {
    return """
        {"type":"record","name":"SerializedTuple","namespace":"dev.inlay","fields":[\
        {"name":"schema_id","type":{"type":"fixed","name":"SchemaId","size":%s}},\
        {"name":"size","type":"int"},{"name":"row","type":%s}]}\
        """
        .formatted(Envelope.ID_BYTES, json(schema));
  }

  private void record(String name, Schema fields) throws IOException {
    named("record", name);
    List<String> names = fieldNames(fields);
    json.writeArrayFieldStart("fields");
    for (int i = 0; i < fields.size(); i++) {
      Column column = fields.column(i);
      json.writeStartObject();
      json.writeStringField("name", names.get(i));
      json.writeFieldName("type");
      column(column);
      if (!column.description().isEmpty()) {
        json.writeStringField("doc", column.description());
      }
      if (column.nullable()) {
        json.writeNullField("default");
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** A name that Avro allows is kept, so a rewritten one gives way to it. */
  private static List<String> fieldNames(Schema fields) {
    Set<String> taken = new HashSet<>(fields.names());
    List<String> names = new ArrayList<>();
    for (String name : fields.names()) {
      String allowed = name.replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^(?![A-Za-z_])", "_");
      String unique = allowed;
      for (int copy = 2; !allowed.equals(name) && !taken.add(unique); copy++) {
        unique = allowed + "_" + copy;
      }
      names.add(unique);
    }
    return names;
  }

  private void column(Column column) throws IOException {
    if (column.nullable() && column.type().kind() != Kind.NULL) {
      json.writeStartArray();
      json.writeString("null");
      type(column.type()).write();
      json.writeEndArray();
    } else {
      type(column.type()).write();
    }
  }

  private Writing type(Type type) {
    String unit = type.resolution().name().toLowerCase(Locale.ROOT);
    return switch (type.kind()) {
      case NULL -> () -> json.writeString("null");
      case BOOLEAN -> () -> json.writeString("boolean");
      case BYTE, SHORT, INT, UBYTE, USHORT -> () -> json.writeString("int");
      case LONG, UINT, DURATION -> () -> json.writeString("long");
      case FLOAT -> () -> json.writeString("float");
      case DOUBLE -> () -> json.writeString("double");
      case STRING, ENUM, JSON -> () -> json.writeString("string");
      case BYTES -> () -> json.writeString("bytes");
      case ULONG -> () -> decimal(UNSIGNED_LONG_DIGITS, 0);
      case DECIMAL -> () -> decimal(type.precision(), type.scale());
      case DATE -> () -> logical("int", "date");
      case TIME -> () -> time(type.resolution());
      case TIMESTAMP -> () -> logical("long", "local-timestamp-" + unit);
      case TIMESTAMPTZ -> () -> logical("long", "timestamp-" + unit);
      case UUID -> () -> uuid();
      case LIST, MAP -> () -> array(type);
      case STRUCT ->
          () -> {
            json.writeStartObject();
            record("Struct" + ++namedTypes, type.fields());
            json.writeEndObject();
          };
    };
  }

  private void time(Resolution resolution) throws IOException {
    switch (resolution) {
      case MILLIS -> logical("int", "time-millis");
      case MICROS -> logical("long", "time-micros");
      // Avro has no time of day in nanoseconds.
      case NANOS -> json.writeString("long");
    }
  }

  private void logical(String type, String logicalType) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", type);
    json.writeStringField("logicalType", logicalType);
    json.writeEndObject();
  }

  private void decimal(int precision, int scale) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", "bytes");
    json.writeStringField("logicalType", "decimal");
    json.writeNumberField("precision", precision);
    json.writeNumberField("scale", scale);
    json.writeEndObject();
  }

  private void uuid() throws IOException {
    json.writeStartObject();
    named("fixed", "Uuid" + ++namedTypes);
    json.writeNumberField("size", Wire.UUID_BYTES);
    json.writeStringField("logicalType", "uuid");
    json.writeEndObject();
  }

  private void array(Type type) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", "array");
    json.writeFieldName("items");
    column(type.element());
    if (type.kind() == Kind.MAP) {
      json.writeStringField("logicalType", "map");
    }
    json.writeEndObject();
  }

  private void named(String type, String name) throws IOException {
    json.writeStringField("type", type);
    json.writeStringField("name", name);
    json.writeStringField("namespace", "dev.inlay");
  }
}
