package dev.inlay.input.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.JsonValues;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for the plainest lines: the same names in the same order as the one before, and no
 * nesting or escape. Any other line, right or wrong, is left to the parser.
 */
final class PlainLines {
  private static final long QUOTES = Words.repeat('"');
  private static final long BACKSLASHES = Words.repeat('\\');
  private static final long BLANKS = Words.repeat(' ');
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  /** No longer number is looked at, so the parser's limit on their length holds. */
  private static final int LONGEST_NUMBER = 40;

  /** Each name in quotes, with its colon, and then slack. */
  private final byte[][] keys;

  private final @Nullable JsonValues[] values;
  private final int[] positions;

  /** Takes each name's reader and its position in the row; null for one that is not wanted. */
  PlainLines(List<String> names, List<@Nullable JsonValues> values, int[] positions) {
    keys =
        names.stream()
            .map(
                name ->
                    ('"'
                            + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(name))
                            + "\":")
                        .getBytes(UTF_8))
            .map(key -> Arrays.copyOf(key, key.length + Words.SLACK))
            .toArray(byte[][]::new);
    this.values = values.toArray(JsonValues[]::new);
    this.positions = positions;
  }

  /**
   * Sets the values that a line has, which needs slack after it. False if the line is not so plain.
   */
  boolean read(byte[] bytes, int from, int to, Tuple row) {
    int at = from;
    for (int i = 0; i < keys.length; i++) {
      if (at >= to || bytes[at] != (i == 0 ? '{' : ',')) {
        return false;
      }
      at += bytes[at + 1] == ' ' ? 2 : 1;
      int length = keys[i].length - Words.SLACK;
      if (to - at <= length || !Words.areEqual(bytes, at, keys[i], length)) {
        return false;
      }
      at += length;
      at = readValue(i, bytes, bytes[at] == ' ' ? at + 1 : at, to, row);
      if (at < 0) {
        return false;
      }
    }
    return at == to - 1 && bytes[at] == '}';
  }

  /** Returns where the value ends, or -1. */
  private int readValue(int member, byte[] bytes, int from, int to, Tuple row) {
    byte first = bytes[from];
    if (first == '"') {
      int end = stringEnd(bytes, from + 1, to);
      return end < to
              && bytes[end] == '"'
              && set(member, JsonToken.VALUE_STRING, bytes, from + 1, end, row)
          ? end + 1
          : -1;
    }
    if (first <= '9') {
      return readNumber(member, bytes, from, Math.min(to, from + LONGEST_NUMBER), row);
    }
    byte[] word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
    int end = from + word.length;
    return Words.matches(bytes, from, to, word)
            && (first == 'n'
                || set(
                    member,
                    first == 't' ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE,
                    bytes,
                    from,
                    end,
                    row))
        ? end
        : -1;
  }

  private int readNumber(int member, byte[] bytes, int from, int to, Tuple row) {
    int digits = bytes[from] == '-' ? from + 1 : from;
    int point = Ascii.skipDigits(bytes, digits, to);
    int end = bytes[point] == '.' ? Ascii.skipDigits(bytes, point + 1, to) : point;
    boolean isNumber =
        point > digits
            && (bytes[digits] != '0' || point == digits + 1)
            && end != point + 1
            && end < to;
    return isNumber
            && set(
                member,
                end == point ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT,
                bytes,
                from,
                end,
                row)
        ? end
        : -1;
  }

  /** The next quote, backslash or control character. */
  private static int stringEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.longLe(bytes, at);
      long found =
          Words.firstEqual(word, QUOTES)
              | Words.firstEqual(word, BACKSLASHES)
              | ((word - BLANKS) & ~word & Words.HIGH_BITS);
      if (found != 0) {
        return at + Words.index(found);
      }
    }
    return to;
  }

  private boolean set(int member, JsonToken token, byte[] bytes, int from, int to, Tuple row) {
    JsonValues reader = values[member];
    return reader == null || reader.readScalar(token, bytes, from, to, row, positions[member]);
  }
}
