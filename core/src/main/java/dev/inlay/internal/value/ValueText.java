package dev.inlay.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.inlay.index.Key;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one spelling of each value as text: ISO 8601 for dates, times and durations, {@code \x} and
 * hex digits for bytes, and JSON for lists, structs and maps.
 */
public final class ValueText {
  private static final JsonFactory JSON = new JsonFactory();

  private ValueText() {}

  /** The text of a value that is not null. */
  public static String of(Values from, int at) {
    Type type = from.column(at).type();
    // DuckDB and PostgreSQL write the end of the day, which a LocalTime would turn into its start.
    if (type.kind() == Kind.TIME && from.getLong(at) == Days.ticks(type)) {
      return "24:00:00";
    }
    if (!type.kind().isNested()) {
      return ofScalar(Objects.requireNonNull(from.get(at)));
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      writeJson(from, at, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A key for people to read: a CSV record, as {@code --from} takes it, with null spelled out. */
  public static String of(Key key) {
    return key.values().stream().map(ValueText::keyField).collect(Collectors.joining(","));
  }

  private static String keyField(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    String text = ofScalar(value);
    boolean plain = text.matches("[^,\"\\r\\n]+") && !text.equals("null");
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  /** The text of what {@link Values#get} gives for a type that is not nested. */
  public static String ofScalar(Object value) {
    if (value instanceof Double number) {
      return ofDouble(number);
    }
    if (value instanceof Float number) {
      return ofFloat(number);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value instanceof byte[] bytes
        ? "\\x" + HexFormat.of().formatHex(bytes)
        : value.toString();
  }

  /** A generator of UTF-8 that leaves the stream open. */
  public static JsonGenerator jsonGenerator(OutputStream out) throws IOException {
    return JsonFactory.builder()
        .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
        .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
        .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
        .build()
        .createGenerator(out);
  }

  /** The shortest text that reads back the same. Java 17's own is slower, and sometimes longer. */
  public static String ofDouble(double value) {
    return NumberOutput.toString(value, /* useFastWriter= */ true);
  }

  /** As {@link #ofDouble}. */
  public static String ofFloat(float value) {
    return NumberOutput.toString(value, /* useFastWriter= */ true);
  }

  /** Whether a number is how some float prints: here, or in Java 17, which may add a digit. */
  public static boolean isPrintedFloat(double number) {
    return Double.parseDouble(ofFloat((float) number)) == number
        || Double.parseDouble(Float.toString((float) number)) == number;
  }

  /** A row or struct as a JSON object. */
  public static void writeJson(Tuple row, JsonGenerator json) throws IOException {
    writeObject(row, false, json);
  }

  /** The same, but a value of type json stands as itself and not as a string. */
  public static void writeJsonLine(Tuple row, JsonGenerator json) throws IOException {
    writeObject(row, true, json);
    json.writeRaw('\n');
  }

  private static void writeObject(Tuple row, boolean embeds, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < row.size(); i++) {
      json.writeFieldName(row.column(i).name());
      write(row, i, embeds, json);
    }
    json.writeEndObject();
  }

  /** A map is an object keyed by its keys' text. NaN and the infinities are strings. */
  public static void writeJson(Values from, int at, JsonGenerator json) throws IOException {
    write(from, at, false, json);
  }

  private static void write(Values from, int at, boolean embeds, JsonGenerator json)
      throws IOException {
    Kind kind = from.column(at).type().kind();
    if (from.isNull(at)) {
      json.writeNull();
    } else if (kind == Kind.BOOLEAN) {
      json.writeBoolean(from.getBoolean(at));
    } else if (kind == Kind.FLOAT) {
      json.writeNumber(from.getFloat(at));
    } else if (kind == Kind.DOUBLE) {
      json.writeNumber(from.getDouble(at));
    } else if (kind.isNumber()) {
      json.writeNumber(of(from, at));
    } else if (kind == Kind.STRUCT) {
      writeObject(from.getStruct(at), embeds, json);
    } else if (kind == Kind.MAP) {
      writeMap(from.getList(at), embeds, json);
    } else if (kind.isNested()) {
      writeList(from.getList(at), embeds, json);
    } else if (kind == Kind.JSON && embeds) {
      // A line break can only stand between tokens.
      json.writeRawValue(from.getString(at).replace('\n', ' ').replace('\r', ' '));
    } else {
      json.writeString(of(from, at));
    }
  }

  private static void writeList(ValueList list, boolean embeds, JsonGenerator json)
      throws IOException {
    json.writeStartArray();
    for (int i = 0; i < list.size(); i++) {
      write(list, i, embeds, json);
    }
    json.writeEndArray();
  }

  private static void writeMap(ValueList entries, boolean embeds, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < entries.size(); i++) {
      Tuple entry = entries.getStruct(i);
      json.writeFieldName(of(entry, 0));
      write(entry, 1, embeds, json);
    }
    json.writeEndObject();
  }
}
