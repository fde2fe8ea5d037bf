package dev.inlay.tuple;

import dev.inlay.error.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads schemas and types from text. Keywords may be in any letter case. */
final class SchemaParser {
  /** What SQL, Arrow and NumPy users type for the same thing. */
  private static final Map<String, Kind> SYNONYMS =
      Map.ofEntries(
          Map.entry("bool", Kind.BOOLEAN),
          Map.entry("int8", Kind.BYTE),
          Map.entry("int16", Kind.SHORT),
          Map.entry("int32", Kind.INT),
          Map.entry("integer", Kind.INT),
          Map.entry("int64", Kind.LONG),
          Map.entry("bigint", Kind.LONG),
          Map.entry("uint8", Kind.UBYTE),
          Map.entry("uint16", Kind.USHORT),
          Map.entry("uint32", Kind.UINT),
          Map.entry("uint64", Kind.ULONG),
          Map.entry("float32", Kind.FLOAT),
          Map.entry("float64", Kind.DOUBLE),
          Map.entry("text", Kind.STRING),
          Map.entry("varchar", Kind.STRING),
          Map.entry("binary", Kind.BYTES));

  private final String text;
  private int at;
  private int depth;

  SchemaParser(String text) {
    this.text = text;
  }

  Schema wholeSchema() {
    Schema schema = text.isBlank() ? Schema.of() : columns();
    expectEnd();
    return schema;
  }

  Type wholeType() {
    Type type = type();
    expectEnd();
    return type;
  }

  private Schema columns() {
    List<Column> columns = new ArrayList<>();
    do {
      String name = name(":,");
      expect(':');
      Column column = Column.of(name, type()).withNullable(nullable());
      if (takeWord("unit")) {
        column = column.withUnit(quoted());
      }
      if (takeWord("description")) {
        column = column.withDescription(quoted());
      }
      if (takeWord("ucd")) {
        column = column.withUcd(quoted());
      }
      if (takeWord("shape")) {
        String shape = quoted();
        if (!shape.matches("\\d{1,9}(x\\d{1,9}){0,63}")) {
          throw new UsageException("A shape is written as in \"2x3\", not \"" + shape + "\".");
        }
        column = column.withShape(Stream.of(shape.split("x")).map(Integer::valueOf).toList());
      }
      columns.add(column);
    } while (take(','));
    return Schema.of(columns);
  }

  private boolean nullable() {
    if (!takeWord("not")) {
      return true;
    }
    if (!takeWord("null")) {
      throw expected("\"null\"");
    }
    return false;
  }

  private Type type() {
    Kind kind = kind();
    return switch (kind) {
      case DECIMAL -> decimal();
      case TIME, TIMESTAMP, TIMESTAMPTZ, DURATION -> Type.temporal(kind, resolution());
      case ENUM -> enumeration();
      case LIST, STRUCT, MAP -> nested(kind);
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> Type.plain(kind);
      case NULL, BOOLEAN, FLOAT, DOUBLE, STRING, JSON, BYTES, UUID, DATE -> Type.plain(kind);
    };
  }

  private Kind kind() {
    String word = word();
    for (Kind kind : Kind.values()) {
      if (kind.name().equalsIgnoreCase(word) || SYNONYMS.get(word) == kind) {
        return kind;
      }
    }
    String known =
        Arrays.stream(Kind.values())
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "));
    throw new UsageException("\"" + word + "\" is not a type. The types are: " + known + ".");
  }

  private Type decimal() {
    expect('(');
    int precision = number();
    int scale = take(',') ? number() : 0;
    expect(')');
    return Type.decimal(precision, scale);
  }

  private Resolution resolution() {
    if (!take('(')) {
      return Resolution.MICROS;
    }
    for (Resolution resolution : Resolution.values()) {
      if (takeWord(resolution.symbol)) {
        expect(')');
        return resolution;
      }
    }
    throw expected("ms, us or ns");
  }

  private Type enumeration() {
    expect('(');
    List<String> symbols = new ArrayList<>();
    do {
      symbols.add(name(",)"));
    } while (take(','));
    expect(')');
    return Type.enumOf(symbols);
  }

  private Type nested(Kind kind) {
    if (++depth > Type.MAX_DEPTH) {
      throw new UsageException("Types may nest at most " + Type.MAX_DEPTH + " deep.");
    }
    expect('<');
    Type type;
    if (kind == Kind.STRUCT) {
      type = Type.struct(columns());
    } else if (kind == Kind.LIST) {
      type = Type.list(type(), nullable());
    } else {
      Type key = type();
      expect(',');
      type = Type.map(key, type(), nullable());
    }
    expect('>');
    depth--;
    return type;
  }

  private String name(String enders) {
    skipBlanks();
    if (text.startsWith("\"", at)) {
      return quoted();
    }
    int start = at;
    while (at < text.length() && enders.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    if (at == start) {
      throw expected("a name");
    }
    return text.substring(start, at).strip();
  }

  private String quoted() {
    expect('"');
    StringBuilder value = new StringBuilder();
    while (true) {
      int quote = text.indexOf('"', at);
      if (quote < 0) {
        throw expected("a closing quote");
      }
      value.append(text, at, quote);
      at = quote + 1;
      if (!text.startsWith("\"", at)) {
        return value.toString();
      }
      value.append('"');
      at++;
    }
  }

  private int number() {
    String digits = word();
    if (!digits.matches("[0-9]{1,9}")) {
      throw expected("a number");
    }
    return Integer.parseInt(digits);
  }

  private String word() {
    skipBlanks();
    int start = at;
    while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at).toLowerCase(Locale.ROOT);
  }

  private boolean takeWord(String wanted) {
    int start = at;
    if (word().equals(wanted)) {
      return true;
    }
    at = start;
    return false;
  }

  private boolean take(char wanted) {
    skipBlanks();
    if (at < text.length() && text.charAt(at) == wanted) {
      at++;
      return true;
    }
    return false;
  }

  private void expect(char wanted) {
    if (!take(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  private void expectEnd() {
    skipBlanks();
    if (at < text.length()) {
      throw expected("',' or the end");
    }
  }

  private void skipBlanks() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private UsageException expected(String what) {
    return new UsageException(
        "Expected %s after \"%s\". A schema looks like id:long,price:decimal(9,2)."
            .formatted(what, text.substring(Math.max(0, at - 40), at)));
  }
}
