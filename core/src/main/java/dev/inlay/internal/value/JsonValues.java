package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a list, a struct or a map from JSON. */
final class JsonValues implements ValueParser {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private final Type type;
  private final @Nullable ValueParser scalar;
  private final List<JsonValues> children;

  JsonValues(Type type) {
    this.type = type;
    this.scalar = type.kind().isNested() ? null : ValueParsers.of(type, Spelling.STANDARD);
    List<Column> inner =
        switch (type.storage()) {
          case NONE, LONG, DOUBLE, BYTES -> List.of();
          case STRUCT -> type.fields().columns();
          case LIST ->
              type.kind() == Kind.MAP
                  ? type.element().type().fields().columns()
                  : List.of(type.element());
        };
    this.children = inner.stream().map(column -> new JsonValues(column.type())).toList();
  }

  /** Borrows text that is one JSON document. */
  static boolean parseDocument(byte[] bytes, int from, int to, Values into, int position) {
    into.borrowBytes(position, bytes, from, to - from);
    try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
      json.disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      return json.nextToken() != null && json.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
      return json.nextToken() != null && read(json, into, position) && json.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  /** Reads the value at the current token. */
  boolean read(JsonParser json, Values into, int position) throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      into.setNull(position);
      return into.column(position).nullable();
    }
    return switch (type.storage()) {
      case NONE, LONG, DOUBLE, BYTES ->
          token.isScalarValue() && readText(json.getText(), into, position);
      case STRUCT ->
          token == JsonToken.START_OBJECT && readStruct(json, into.startStruct(position));
      case LIST ->
          type.kind() == Kind.MAP
              ? token == JsonToken.START_OBJECT && readMap(json, into.startList(position))
              : token == JsonToken.START_ARRAY && readList(json, into.startList(position));
    };
  }

  private boolean readText(String text, Values into, int position) {
    byte[] bytes = text.getBytes(UTF_8);
    return (scalar == null ? this : scalar).parse(bytes, 0, bytes.length, into, position)
        && (!into.isNull(position) || into.column(position).nullable());
  }

  private boolean readList(JsonParser json, ValueList list) throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (!children.get(0).read(json, list, list.add())) {
        return false;
      }
    }
    return true;
  }

  private boolean readStruct(JsonParser json, Tuple struct) throws IOException {
    while (json.nextToken() != JsonToken.END_OBJECT) {
      int field = struct.schema().find(json.currentName());
      json.nextToken();
      if (field < 0 || !children.get(field).read(json, struct, field)) {
        return false;
      }
    }
    for (int field = 0; field < struct.size(); field++) {
      if (struct.isNull(field) && !struct.column(field).nullable()) {
        return false;
      }
    }
    return true;
  }

  private boolean readMap(JsonParser json, ValueList entries) throws IOException {
    while (json.nextToken() != JsonToken.END_OBJECT) {
      Tuple entry = entries.startStruct(entries.add());
      String key = json.currentName();
      json.nextToken();
      if (!children.get(0).readText(key, entry, 0) || !children.get(1).read(json, entry, 1)) {
        return false;
      }
    }
    return true;
  }
}
