package dev.inlay.input.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.TextColumn.Shortcut;
import dev.inlay.input.internal.infer.JsonEvidence;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.Ascii;
import dev.inlay.internal.value.JsonValues;
import dev.inlay.internal.value.QuickValues;
import dev.inlay.internal.value.Utf8Check;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for runs of the plainest lines: the same names in the same order as the one before,
 * and no nesting or escape. Any other line, right or wrong, is left to the parser.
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

  private static final int NOT_PLAIN = -1;

  /**
   * One name of a line.
   *
   * @param values null if it is not wanted
   * @param position its column's
   * @param shortcut for the values that could not widen the column
   */
  record Member(String name, @Nullable JsonValues values, int position, Shortcut shortcut) {}

  private final Member[] members;

  /** Each name in quotes, with its colon, and then slack. */
  private final byte[][] keys;

  private final int[] absent;
  private final Tuple scratch;
  private int[] ends = {};

  /** The bytes of a line's strings, and some after them, laid over each other. */
  private long stringBits;

  PlainLines(List<Member> members, Schema wanted) {
    this.members = members.toArray(Member[]::new);
    keys =
        members.stream()
            .map(
                member ->
                    ('"'
                            + String.valueOf(
                                JsonStringEncoder.getInstance().quoteAsString(member.name))
                            + "\":")
                        .getBytes(UTF_8))
            .map(key -> Arrays.copyOf(key, key.length + Words.SLACK))
            .toArray(byte[][]::new);
    Set<Integer> given = members.stream().map(Member::position).collect(Collectors.toSet());
    absent =
        IntStream.range(0, wanted.size()).filter(position -> !given.contains(position)).toArray();
    scratch = new Tuple(wanted);
  }

  /** Sets the rows of the plain lines that come next, from {@code at} on, and counts them. */
  int read(RecordScanner.Ahead text, ColumnVector[] columns, int at, int most)
      throws DataException {
    byte[] bytes = text.bytes();
    ends = ends.length < most ? new int[most] : ends;
    int rows = 0;
    for (int next = text.from(); rows < most && next < text.limit(); rows++) {
      next += bytes[next] == '\r' ? 1 : 0;
      int start = bytes[next] == '\n' ? next + 1 : next;
      next =
          start < text.startsBefore()
              ? readLine(bytes, start, text.limit(), columns, at + rows)
              : NOT_PLAIN;
      if (next == NOT_PLAIN
          || next - start > text.longest()
          || ((stringBits & Words.HIGH_BITS) != 0
              && !Utf8Check.isValid(bytes, start, next - start))) {
        ColumnVector.forget(columns, at + rows, at + rows + 1);
        break;
      }
      ends[rows] = next;
    }
    for (int i = 0; rows > 0 && i < members.length; i++) {
      if (members[i].shortcut == Shortcut.TEXT) {
        ColumnVector column = columns[members[i].position];
        Slices.move(column.values(), at, at + rows, bytes, column.bytes());
      }
    }
    return rows;
  }

  /** Where one of the lines of the latest run ends. */
  int end(int line) {
    return ends[line];
  }

  /** This and the next few return where what they read ends. */
  private int readLine(byte[] bytes, int from, int to, ColumnVector[] columns, int row)
      throws DataException {
    stringBits = 0;
    int at = from;
    for (int i = 0; i < keys.length; i++) {
      if (at >= to || bytes[at] != (i == 0 ? '{' : ',')) {
        return NOT_PLAIN;
      }
      at += bytes[at + 1] == ' ' ? 2 : 1;
      int length = keys[i].length - Words.SLACK;
      if (to - at <= length + 1 || !Words.areEqual(bytes, at, keys[i], length)) {
        return NOT_PLAIN;
      }
      at += bytes[at + length] == ' ' ? length + 1 : length;
      Member member = members[i];
      ColumnVector column = member.values == null ? null : columns[member.position];
      at =
          bytes[at] == '"'
              ? readString(member, bytes, at + 1, to, column, row)
              : bytes[at] <= '9'
                  ? readNumber(member, bytes, at, Math.min(to, at + LONGEST_NUMBER), column, row)
                  : readWord(member, bytes, at, to, column, row);
      if (at == NOT_PLAIN) {
        return NOT_PLAIN;
      }
    }
    for (int position : absent) {
      if (!setNull(columns[position], row)) {
        return NOT_PLAIN;
      }
    }
    return at + 1 < to && bytes[at] == '}' && (bytes[at + 1] == '\n' || bytes[at + 1] == '\r')
        ? at + 1
        : NOT_PLAIN;
  }

  private int readString(
      Member member, byte[] bytes, int from, int to, @Nullable ColumnVector column, int row)
      throws DataException {
    int end = stringEnd(bytes, from, to);
    if (end >= to || bytes[end] != '"') {
      return NOT_PLAIN;
    }
    if (column == null) {
      return end + 1;
    }
    long quick =
        member.shortcut == Shortcut.TEXT
            ? Slices.of(from, end - from)
            : member.shortcut == Shortcut.DATE
                ? QuickValues.date(bytes, from, end)
                : QuickValues.OTHER;
    column.values()[row] = quick;
    return quick != QuickValues.OTHER
            || set(member, JsonToken.VALUE_STRING, bytes, from, end, column, row)
        ? end + 1
        : NOT_PLAIN;
  }

  private int readNumber(
      Member member, byte[] bytes, int from, int to, @Nullable ColumnVector column, int row)
      throws DataException {
    int digits = bytes[from] == '-' ? from + 1 : from;
    int point = Ascii.skipDigits(bytes, digits, to);
    int end = bytes[point] == '.' ? Ascii.skipDigits(bytes, point + 1, to) : point;
    if (point == digits
        || (bytes[digits] == '0' && point > digits + 1)
        || end == point + 1
        || end >= to) {
      return NOT_PLAIN;
    }
    if (column == null) {
      return end;
    }
    if (member.shortcut == Shortcut.DOUBLE) {
      // The parser tells of a number that is rounded.
      double value =
          JsonEvidence.isPlainlyExact(point - digits, end - from)
              ? QuickValues.real(bytes, from, end)
              : Double.NaN;
      column.values()[row] = Double.doubleToRawLongBits(value);
      return Double.isNaN(value) ? NOT_PLAIN : end;
    }
    long quick =
        member.shortcut == Shortcut.LONG
            ? QuickValues.integer(bytes, from, end)
            : QuickValues.OTHER;
    column.values()[row] = quick;
    return quick != QuickValues.OTHER
            || set(
                member,
                end == point ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT,
                bytes,
                from,
                end,
                column,
                row)
        ? end
        : NOT_PLAIN;
  }

  private int readWord(
      Member member, byte[] bytes, int from, int to, @Nullable ColumnVector column, int row)
      throws DataException {
    byte first = bytes[from];
    byte[] word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
    int end = from + word.length;
    return Words.matches(bytes, from, to, word)
            && (column == null
                || (first == 'n'
                    ? setNull(column, row)
                    : set(
                        member,
                        first == 't' ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE,
                        bytes,
                        from,
                        end,
                        column,
                        row)))
        ? end
        : NOT_PLAIN;
  }

  /** The next quote, backslash or control character. */
  private int stringEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.longLe(bytes, at);
      stringBits |= word;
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

  private static boolean setNull(ColumnVector column, int row) throws DataException {
    if (column.column().nullable()) {
      column.setNull(row);
    }
    return column.column().nullable();
  }

  private boolean set(
      Member member, JsonToken token, byte[] bytes, int from, int to, ColumnVector column, int row)
      throws DataException {
    // A shortcut's text is copied after the run, so none of it may be in the batch before.
    boolean fits =
        member.shortcut != Shortcut.TEXT
            && requireNonNull(member.values)
                .readScalar(token, bytes, from, to, scratch, member.position);
    if (fits) {
      column.set(row, scratch, member.position);
    }
    return fits;
  }
}
