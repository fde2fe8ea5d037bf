package dev.inlay.internal.value;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.Words;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/**
 * Values as Hive's text tables spell them: bytes in Base64, and lists, structs and maps with a
 * further control character for each level.
 */
public final class HiveValues implements ValueParser {
  /** Hive's separators by level. The first stands between columns. */
  private static final String SEPARATORS =
      "\1\2\3\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

  private static final byte[] NULL = {'\\', 'N'};

  private final Type type;
  private final byte separator;
  private final List<ValueParser> children;

  private HiveValues(Type type, Spelling spelling, int level) {
    this.type = type;
    separator = separator(level);
    children =
        (type.kind() == Kind.STRUCT ? type.fields().columns() : List.of(type.element()))
            .stream().map(child -> parser(child.type(), spelling, level + 1)).toList();
  }

  /** A parser for a column. */
  public static ValueParser parser(Type type, Spelling spelling) {
    return parser(type, spelling, 1);
  }

  private static ValueParser parser(Type type, Spelling spelling, int level) {
    if (type.kind().isNested()) {
      return new HiveValues(type, spelling, level);
    }
    return type.kind() == Kind.BYTES ? HiveValues::base64 : ValueParsers.of(type, spelling);
  }

  private static byte separator(int level) {
    if (level >= SEPARATORS.length()) {
      throw new UsageException(
          "Hive's text nests at most "
              + (SEPARATORS.length() - 1)
              + " deep, where a map counts twice.");
    }
    return (byte) SEPARATORS.charAt(level);
  }

  private static boolean base64(byte[] bytes, int from, int to, Values into, int position) {
    try {
      byte[] value = Base64.getDecoder().decode(Arrays.copyOfRange(bytes, from, to));
      into.borrowBytes(position, value, 0, value.length);
    } catch (IllegalArgumentException notBase64) {
      // Hive takes such text for the bytes themselves.
      into.borrowBytes(position, bytes, from, to - from);
    }
    return true;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    if (type.kind() == Kind.STRUCT) {
      return parseStruct(bytes, from, to, into.startStruct(position));
    }
    ValueList list = into.startList(position);
    for (int at = from; from < to && at <= to; ) {
      int end = Words.find(bytes, at, to, separator);
      if (!parseChild(children.get(0), bytes, at, end, list, list.add())) {
        return false;
      }
      at = end + 1;
    }
    return true;
  }

  private boolean parseStruct(byte[] bytes, int from, int to, Tuple struct) {
    int at = from;
    for (int field = 0; field < struct.size(); field++) {
      int end = at > to ? to : Words.find(bytes, at, to, separator);
      if (at > to
          ? !struct.column(field).nullable()
          : !parseChild(children.get(field), bytes, at, end, struct, field)) {
        return false;
      }
      at = end + 1;
    }
    return at > to;
  }

  private static boolean parseChild(
      ValueParser parser, byte[] bytes, int from, int to, Values into, int position) {
    return (Arrays.equals(bytes, from, to, NULL, 0, NULL.length)
            || parser.parse(bytes, from, to, into, position))
        && (!into.isNull(position) || into.column(position).nullable());
  }

  /** The text of a list, struct or map that is not null. */
  public static String nestedText(Values from, int at) throws DataException {
    StringBuilder text = new StringBuilder();
    append(from, at, 1, text);
    return text.toString();
  }

  private static void append(Values from, int at, int level, StringBuilder text)
      throws DataException {
    Kind kind = from.column(at).type().kind();
    if (from.isNull(at)) {
      text.append("\\N");
    } else if (kind.isNested()) {
      Values inner = kind == Kind.STRUCT ? from.getStruct(at) : from.getList(at);
      int start = text.length();
      for (int i = 0; i < inner.size(); i++) {
        text.append(i == 0 ? "" : String.valueOf((char) separator(level)));
        append(inner, i, level + 1, text);
      }
      // These would read back as an empty list, and as null.
      if (inner.size() == 1
          && ((kind != Kind.STRUCT && text.length() == start)
              || text.substring(start).equals("\\N"))) {
        throw new DataException(
            "Hive's text cannot hold a list or struct of just one null or empty value.");
      }
    } else {
      String value = DumpValues.scalarText(DumpDialect.HIVE, from, at);
      if (value.equals("\\N")
          || value.chars().anyMatch(c -> SEPARATORS.lastIndexOf(c, level) >= 0)) {
        throw new DataException(
            "Hive's text cannot hold \\N or its own separators inside a list, struct or map.");
      }
      text.append(value);
    }
  }
}
