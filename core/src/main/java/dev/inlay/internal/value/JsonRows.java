package dev.inlay.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.error.DataException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;

/** Reads a row from a JSON object, as {@link ValueText#writeJson} writes it. */
public final class JsonRows {
  private final JsonText text = new JsonText();
  private final List<JsonValues> columns;

  public JsonRows(Schema schema) {
    columns =
        schema.columns().stream()
            .map(
                column ->
                    new JsonValues(column.type(), text, Spelling.STANDARD, JsonGuard.NONE, false))
            .toList();
  }

  /** Fills a row from valid UTF-8. A column that the object lacks is null. */
  public void read(byte[] bytes, int length, Tuple row) throws IOException {
    row.clear();
    try (JsonParser json = text.open(bytes, 0, length)) {
      json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new DataException("It is not a JSON object.");
      }
      while (json.nextToken() != JsonToken.END_OBJECT) {
        int at = row.schema().find(json.currentName());
        if (at < 0) {
          throw new DataException("The schema has no column \"%s\".".formatted(json.currentName()));
        }
        json.nextToken();
        if (!columns.get(at).read(json, row, at)) {
          throw new DataException("A value does not fit %s.".formatted(row.column(at)));
        }
      }
      if (json.nextToken() != null) {
        throw new DataException("There is more after the JSON object.");
      }
    } catch (JsonProcessingException e) {
      throw new DataException("It is not JSON: " + e.getOriginalMessage() + ".", e);
    }
  }
}
