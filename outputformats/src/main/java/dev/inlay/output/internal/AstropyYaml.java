package dev.inlay.output.internal;

import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Describes columns as astropy's YAML does, in ASCII. ECSV, FITS and Parquet all carry it. */
public final class AstropyYaml {
  private AstropyYaml() {}

  /** The lines of the list {@code datatype}. */
  public static List<String> columns(Schema schema) {
    List<String> lines = new ArrayList<>(List.of("datatype:"));
    for (Column column : schema.columns()) {
      String subtype = subtype(column);
      lines.add(
          "- {name: "
              + quoted(column.name())
              + entry("unit", column.unit())
              + ", datatype: "
              + (subtype.isEmpty() ? datatype(column.type()) : "string")
              + entry("subtype", subtype)
              + entry("description", column.description())
              + (column.ucd().isEmpty() ? "" : ", meta: {ucd: " + quoted(column.ucd()) + "}")
              + "}");
    }
    return lines;
  }

  /** Whether a column is an array whose elements have a datatype of their own. */
  public static boolean isArray(Column column) {
    Type element = ColumnNotes.innermost(column.type());
    return column.type().kind() == Kind.LIST
        && !element.kind().isNested()
        // Only the last axis may vary in length.
        && (!column.shape().isEmpty() || element.equals(column.type().element().type()));
  }

  private static String subtype(Column column) {
    if (isArray(column)) {
      return datatype(ColumnNotes.innermost(column.type()))
          + (column.shape().isEmpty() ? "[null]" : column.shape().toString().replace(" ", ""));
    }
    return column.type().kind().isNested() || column.type().kind() == Kind.JSON ? "json" : "";
  }

  private static String datatype(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> "bool";
      case BYTE -> "int8";
      case SHORT -> "int16";
      case INT -> "int32";
      case LONG -> "int64";
      case UBYTE -> "uint8";
      case USHORT -> "uint16";
      case UINT -> "uint32";
      case ULONG -> "uint64";
      case FLOAT -> "float32";
      case DOUBLE -> "float64";
      case DECIMAL -> fitsDouble(type) ? "float64" : "string";
      case NULL, STRING, ENUM, JSON, BYTES, UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION ->
          "string";
      case LIST, STRUCT, MAP -> "string";
    };
  }

  /** Whether each value of a decimal type is told apart as a double. */
  public static boolean fitsDouble(Type decimal) {
    return decimal.precision() <= 15;
  }

  private static String entry(String key, String value) {
    return value.isEmpty() ? "" : ", " + key + ": " + quoted(value);
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            code ->
                quoted.append(
                    code >= ' ' && code <= '~' && code != '"' && code != '\\'
                        ? Character.toString(code)
                        : "\\U%08x".formatted(code)));
    return quoted + "\"";
  }
}
