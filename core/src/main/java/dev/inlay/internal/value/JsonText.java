package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A parser of JSON in an array, which gives values' text as UTF-8 without a copy. Reused. */
public final class JsonText {
  /**
   * The deepest that the arrays and objects of a line may nest. A map takes two levels of a type.
   */
  public static final int MOST_DEPTH = Type.MAX_DEPTH / 2;

  private static final long QUOTES = Words.repeat('"');
  private static final long BACKSLASHES = Words.repeat('\\');

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          // The limit on a record's size is the one that counts.
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final byte[][] nullWords;
  private byte[] document = {};
  private int start;
  private int end;
  private byte[] bytes = {};
  private int from;
  private int to;

  public JsonText() {
    this(List.of());
  }

  /** Takes the strings and numbers that stand for null. */
  public JsonText(List<String> nullWords) {
    this.nullWords = nullWords.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  /** Whether the current value is null, or stands for it. */
  public boolean isNull(JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    return token == JsonToken.VALUE_NULL
        || (nullWords.length > 0
            && token.isScalarValue()
            && loadScalar(json)
            && Stream.of(nullWords)
                .anyMatch(word -> Arrays.equals(word, 0, word.length, bytes, from, to)));
  }

  /** Starts on valid UTF-8. The caller closes the result. */
  public JsonParser open(byte[] text, int first, int last) throws IOException {
    document = text;
    start = first;
    end = last;
    return JSON.createParser(text, first, last - first);
  }

  /**
   * Loads the current value, which is no array or object. False if it has half a surrogate pair.
   */
  public boolean loadScalar(JsonParser json) throws IOException {
    bytes = document;
    from = offset(json);
    if (json.currentToken() != JsonToken.VALUE_STRING) {
      to = from + json.getTextLength();
      return true;
    }
    to = findQuoteOrBackslash(++from);
    if (to < end && document[to] == '"') {
      return true;
    }
    String text = json.getText();
    bytes = text.getBytes(UTF_8);
    from = 0;
    to = bytes.length;
    return text.codePoints().noneMatch(code -> Character.getType(code) == Character.SURROGATE);
  }

  /** Loads the current value as it is written, and moves to its end. */
  void loadDocument(JsonParser json) throws IOException {
    bytes = document;
    from = offset(json);
    json.skipChildren().finishToken();
    to =
        json.currentToken().isNumeric()
            ? from + json.getTextLength()
            : start + (int) json.currentLocation().getByteOffset();
  }

  private int offset(JsonParser json) {
    return start + (int) json.currentTokenLocation().getByteOffset();
  }

  private int findQuoteOrBackslash(int first) {
    int at = first;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      long word = Bytes.longLe(document, at);
      long found = Words.firstEqual(word, QUOTES) | Words.firstEqual(word, BACKSLASHES);
      if (found != 0) {
        return at + Words.index(found);
      }
    }
    while (at < end && document[at] != '"' && document[at] != '\\') {
      at++;
    }
    return at;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }
}
