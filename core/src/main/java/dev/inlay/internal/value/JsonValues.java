package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.internal.codec.Words;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values of one type from JSON. It serves one thread. */
public final class JsonValues implements ValueParser {
  private final Type type;
  private final JsonText text;
  private final JsonGuard guard;
  private final boolean embedsDocuments;
  private final boolean quick;
  private final @Nullable ValueParser scalar;
  private final JsonValues[] children;

  /** For a cell that holds a list, a struct or a map. */
  JsonValues(Type type) {
    this(type, new JsonText(), Spelling.STANDARD, JsonGuard.NONE, false);
  }

  /** Takes whether a value of type json stands as itself, and not as a string that holds it. */
  public JsonValues(
      Type type, JsonText text, Spelling spelling, JsonGuard guard, boolean embedsDocuments) {
    this.type = type;
    this.text = text;
    this.guard = guard;
    this.embedsDocuments = embedsDocuments;
    quick = spelling.datePatterns().isEmpty();
    scalar = type.kind().isNested() ? null : ValueParsers.of(type, spelling);
    List<Column> inner =
        switch (type.storage()) {
          case NONE, LONG, DOUBLE, BYTES -> List.of();
          case STRUCT -> type.fields().columns();
          case LIST ->
              type.kind() == Kind.MAP
                  ? type.element().type().fields().columns()
                  : List.of(type.element());
        };
    children =
        inner.stream()
            .map(
                column ->
                    new JsonValues(
                        column.type(),
                        text,
                        spelling,
                        guard.inside(type.kind() == Kind.STRUCT ? column.name() : null),
                        embedsDocuments))
            .toArray(JsonValues[]::new);
  }

  /** Borrows text that is one JSON document. */
  static boolean parseDocument(byte[] bytes, int from, int to, Values into, int position) {
    into.borrowBytes(position, bytes, from, to - from);
    try (JsonParser json = new JsonText().open(bytes, from, to)) {
      return json.nextToken() != null && json.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    try (JsonParser json = text.open(bytes, from, to)) {
      return json.nextToken() != null && read(json, into, position) && json.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  /** Reads the value at the current token of a parser that this one's {@link JsonText} opened. */
  public boolean read(JsonParser json, Values into, int position) throws IOException {
    JsonToken token = json.currentToken();
    if (text.isNull(json)) {
      into.setNull(position);
      return into.column(position).nullable();
    }
    if (embedsDocuments && type.kind() == Kind.JSON) {
      text.loadDocument(json);
      into.borrowBytes(position, text.bytes(), text.from(), text.to() - text.from());
      return guard.admits(token, text.bytes(), text.from(), text.to());
    }
    if (scalar != null) {
      return token.isScalarValue()
          && text.loadScalar(json)
          && readScalar(token, text.bytes(), text.from(), text.to(), into, position);
    }
    if (type.kind() == Kind.LIST) {
      return token == JsonToken.START_ARRAY && readList(json, into.startList(position));
    }
    return token == JsonToken.START_OBJECT
        && (type.kind() == Kind.MAP
            ? readMap(json, into.startList(position))
            : readStruct(json, into.startStruct(position)));
  }

  /** Reads a string, number or boolean by its text, for a type that is neither nested nor json. */
  public boolean readScalar(
      JsonToken token, byte[] bytes, int from, int to, Values into, int position) {
    return guard.admits(token, bytes, from, to) && readText(bytes, from, to, into, position);
  }

  private boolean readText(byte[] bytes, int from, int to, Values into, int position) {
    return (to > from
            && to + Words.SLACK <= bytes.length
            && readQuickly(bytes, from, to, into, position))
        || ((scalar == null ? new JsonValues(type) : scalar).parse(bytes, from, to, into, position)
            && (!into.isNull(position) || into.column(position).nullable()));
  }

  private boolean readQuickly(byte[] bytes, int from, int to, Values into, int position) {
    Kind kind = type.kind();
    if (kind == Kind.DOUBLE) {
      double value = QuickValues.real(bytes, from, to);
      into.setDouble(position, value);
      return !Double.isNaN(value);
    }
    if (kind == Kind.LONG || (kind == Kind.DATE && quick)) {
      long value =
          kind == Kind.LONG
              ? QuickValues.integer(bytes, from, to)
              : QuickValues.date(bytes, from, to);
      into.setLong(position, value);
      return value != QuickValues.OTHER;
    }
    return false;
  }

  private boolean readList(JsonParser json, ValueList list) throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (!children[0].read(json, list, list.add())) {
        return false;
      }
    }
    return true;
  }

  private boolean readStruct(JsonParser json, Tuple struct) throws IOException {
    BitSet given = new BitSet(children.length);
    while (json.nextToken() != JsonToken.END_OBJECT) {
      String name = json.currentName();
      int field = struct.schema().find(name);
      json.nextToken();
      // Where types are inferred, a name in another case is another field.
      if (field < 0
          || given.get(field)
          || (!guard.equals(JsonGuard.NONE) && !struct.column(field).name().equals(name))
          || !children[field].read(json, struct, field)) {
        return false;
      }
      given.set(field);
    }
    for (int field = given.nextClearBit(0);
        field < struct.size();
        field = given.nextClearBit(field + 1)) {
      if (!struct.column(field).nullable()) {
        return false;
      }
    }
    return true;
  }

  private boolean readMap(JsonParser json, ValueList entries) throws IOException {
    Set<String> keys = new HashSet<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      Tuple entry = entries.startStruct(entries.add());
      byte[] key = json.currentName().getBytes(UTF_8);
      boolean isNew = keys.add(json.currentName());
      json.nextToken();
      if (!isNew
          || !children[0].readText(key, 0, key.length, entry, 0)
          || !children[1].read(json, entry, 1)) {
        return false;
      }
    }
    return true;
  }
}
