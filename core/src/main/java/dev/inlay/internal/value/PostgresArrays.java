package dev.inlay.internal.value;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.util.StringJoiner;

/** Lists as PostgreSQL spells arrays, such as {@code {1,NULL}} and <code>{{"a b"},{c}}</code>. */
final class PostgresArrays implements ValueParser {
  private final ValueParser json;
  private final ValueParser element;
  private final ByteSink unescaped = new ByteSink();
  private byte[] bytes = {};
  private int at;
  private int to;

  PostgresArrays(Type list, Spelling spelling) {
    element = ValueParsers.of(ColumnNotes.innermost(list), spelling);
    json = ValueParsers.of(list, spelling);
  }

  @Override
  public boolean parse(byte[] text, int from, int end, Values into, int position) {
    bytes = text;
    at = from;
    to = end;
    unescaped.clear();
    // A column of type json may hold a list too.
    return (from < end && text[from] == '{')
        ? (readList(into.startList(position)) && at == to)
        : json.parse(text, from, end, into, position);
  }

  private boolean readList(ValueList list) {
    if (!take('{')) {
      return false;
    }
    if (take('}')) {
      return true;
    }
    do {
      int position = list.add();
      if (!readElement(list, position)
          || (list.isNull(position) && !list.column(position).nullable())) {
        return false;
      }
    } while (take(','));
    return take('}');
  }

  private boolean readElement(ValueList list, int position) {
    boolean holdsLists = list.column(position).type().kind() == Kind.LIST;
    if (at < to && bytes[at] == '{') {
      return holdsLists && readList(list.startList(position));
    }
    boolean quoted = take('"');
    int start = unescaped.size();
    while (at < to && (quoted ? bytes[at] != '"' : bytes[at] != ',' && bytes[at] != '}')) {
      at += bytes[at] == '\\' && at + 1 < to ? 1 : 0;
      unescaped.put(bytes[at++]);
    }
    if (!quoted && Ascii.isWord(unescaped.array(), start, unescaped.size(), "null")) {
      return true;
    }
    return !holdsLists
        && (!quoted || take('"'))
        && element.parse(unescaped.array(), start, unescaped.size(), list, position);
  }

  private boolean take(char expected) {
    boolean found = at < to && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  static String text(ValueList list) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (int i = 0; i < list.size(); i++) {
      Kind kind = list.column(i).type().kind();
      if (list.isNull(i)) {
        text.add("NULL");
      } else if (kind == Kind.LIST) {
        text.add(text(list.getList(i)));
      } else {
        String value = DumpValues.scalarText(DumpDialect.POSTGRES, list, i);
        text.add(
            kind.isNumber() || kind == Kind.BOOLEAN
                ? value
                : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
      }
    }
    return text.toString();
  }
}
