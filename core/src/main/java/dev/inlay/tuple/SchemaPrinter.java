package dev.inlay.tuple;

import java.util.Locale;
import java.util.stream.Collectors;

/** Writes the text that {@link SchemaParser} reads. */
final class SchemaPrinter {
  private static final String PUNCTUATION = ":,\"<>()";

  private SchemaPrinter() {}

  static String print(Column column) {
    return name(column.name())
        + ":"
        + typeAndNullability(column)
        + (column.unit().isEmpty() ? "" : " unit " + quoted(column.unit()))
        + (column.description().isEmpty() ? "" : " description " + quoted(column.description()))
        + (column.ucd().isEmpty() ? "" : " ucd " + quoted(column.ucd()))
        + (column.shape().isEmpty()
            ? ""
            : column.shape().stream()
                .map(String::valueOf)
                .collect(Collectors.joining("x", " shape \"", "\"")));
  }

  static String print(Type type) {
    String word = type.kind().name().toLowerCase(Locale.ROOT);
    return switch (type.kind()) {
      case DECIMAL -> word + "(" + type.precision() + "," + type.scale() + ")";
      case TIME, TIMESTAMP, TIMESTAMPTZ, DURATION ->
          type.resolution() == Resolution.MICROS
              ? word
              : word + "(" + type.resolution().symbol + ")";
      case ENUM ->
          type.symbols().stream()
              .map(SchemaPrinter::name)
              .collect(Collectors.joining(",", word + "(", ")"));
      case LIST -> word + "<" + typeAndNullability(type.element()) + ">";
      case STRUCT -> word + "<" + type.fields() + ">";
      case MAP -> {
        Schema entry = type.element().type().fields();
        yield word + "<" + entry.column(0).type() + "," + typeAndNullability(entry.column(1)) + ">";
      }
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> word;
      case NULL, BOOLEAN, FLOAT, DOUBLE, STRING, JSON, BYTES, UUID, DATE -> word;
    };
  }

  static String name(String name) {
    boolean bare =
        !name.isEmpty()
            && name.strip().equals(name)
            && name.chars().noneMatch(c -> PUNCTUATION.indexOf(c) >= 0);
    return bare ? name : quoted(name);
  }

  private static String typeAndNullability(Column column) {
    return column.type() + (column.nullable() ? "" : " not null");
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}
