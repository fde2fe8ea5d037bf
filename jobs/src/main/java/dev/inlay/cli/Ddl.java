package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.Portable;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statements that make a dataset known to an engine. */
enum Ddl {
  SPARK,
  HIVE,
  TRINO;

  /** Takes the table's name, perhaps after a database's and a dot. */
  String statements(String table, Schema schema, List<String> partitionBy, String location) {
    List<String> foreign = Portable.beyondSpark(schema);
    if (!foreign.isEmpty()) {
      throw new UsageException(
          "No table can be declared with %s. Import the dataset with --portable first."
              .formatted(String.join(", ", foreign)));
    }
    Schema all = Portable.of(schema);
    Schema folders = all.select(partitionBy);
    Schema stored =
        Schema.of(
            all.columns().stream().filter(column -> !partitionBy.contains(column.name())).toList());
    List<String> parts = List.of(table.split("\\.", -1));
    String name = join(parts, this::identifier, ".");
    String create =
        switch (this) {
          case SPARK ->
              "CREATE TABLE %s (%s)\nUSING parquet%s\nLOCATION %s"
                  .formatted(
                      name,
                      columns(all),
                      unlessEmpty(
                          folders,
                          "\nPARTITIONED BY (" + join(partitionBy, this::identifier, ", ") + ")"),
                      literal(location));
          case HIVE ->
              "CREATE EXTERNAL TABLE %s (%s)%s\nSTORED AS PARQUET\nLOCATION %s"
                  .formatted(
                      name,
                      columns(stored),
                      unlessEmpty(folders, "\nPARTITIONED BY (" + columns(folders) + ")"),
                      literal(location));
          case TRINO ->
              "CREATE TABLE %s (%s)\nWITH (format = 'PARQUET', external_location = %s%s)"
                  .formatted(
                      name,
                      columns(
                          Schema.of(
                              Stream.concat(stored.columns().stream(), folders.columns().stream())
                                  .toList())),
                      literal(location),
                      unlessEmpty(
                          folders,
                          ", partitioned_by = ARRAY["
                              + join(
                                  partitionBy,
                                  column -> literal(column.toLowerCase(Locale.ROOT)),
                                  ", ")
                              + "]"));
        };
    String repair =
        this != TRINO
            ? "MSCK REPAIR TABLE " + name
            : "CALL %ssystem.sync_partition_metadata(%s, %s, 'FULL', false)"
                .formatted(
                    parts.size() > 2 ? identifier(parts.get(0)) + "." : "",
                    literal(parts.size() > 1 ? parts.get(parts.size() - 2) : "default"),
                    literal(parts.get(parts.size() - 1)));
    return create + ";\n" + unlessEmpty(folders, repair + ";\n");
  }

  private static String unlessEmpty(Schema columns, String text) {
    return columns.size() == 0 ? "" : text;
  }

  private static <T> String join(List<T> items, Function<T, String> text, String between) {
    return items.stream().map(text).collect(Collectors.joining(between));
  }

  private String columns(Schema schema) {
    return "\n  "
        + join(
            schema.columns(),
            column -> identifier(column.name()) + " " + type(column.type()),
            ",\n  ")
        + "\n";
  }

  private String type(Type type) {
    boolean trino = this == TRINO;
    return switch (type.kind()) {
      case BOOLEAN, INT, DOUBLE, DATE, DECIMAL -> type.toString().toUpperCase(Locale.ROOT);
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case LONG, DURATION -> "BIGINT";
      case FLOAT -> trino ? "REAL" : "FLOAT";
      case STRING, ENUM -> trino ? "VARCHAR" : "STRING";
      case BYTES -> trino ? "VARBINARY" : "BINARY";
      case TIMESTAMP -> this == SPARK ? "TIMESTAMP_NTZ" : "TIMESTAMP";
      case TIMESTAMPTZ -> "TIMESTAMP";
      case LIST -> nested("ARRAY", type(type.element().type()));
      case MAP ->
          nested(
              "MAP",
              join(type.element().type().fields().columns(), part -> type(part.type()), ", "));
      case STRUCT ->
          nested(
              trino ? "ROW" : "STRUCT",
              join(
                  type.fields().columns(),
                  field -> identifier(field.name()) + (trino ? " " : ": ") + type(field.type()),
                  ", "));
      case NULL, UBYTE, USHORT, UINT, ULONG, JSON, UUID, TIME ->
          throw new IllegalArgumentException(type + " is not portable");
    };
  }

  private String nested(String name, String parts) {
    return this == TRINO ? name + "(" + parts + ")" : name + "<" + parts + ">";
  }

  private String identifier(String name) {
    String quote = this == TRINO ? "\"" : "`";
    return quote + plain(name).replace(quote, quote + quote) + quote;
  }

  private String literal(String text) {
    return "'"
        + (this == TRINO
            ? plain(text).replace("'", "''")
            : plain(text).replace("\\", "\\\\").replace("'", "\\'"))
        + "'";
  }

  /** Spark and Hive put a variable's value in place of its name even inside quotes. */
  private String plain(String text) {
    if (text.isEmpty()
        || text.chars().anyMatch(Character::isISOControl)
        || (this != TRINO && text.contains("${"))) {
      throw new UsageException(
          "\"%s\" cannot be quoted in a statement: it is empty, or holds a control character or ${."
              .formatted(text));
    }
    return text;
  }
}
