package dev.inlay.input.internal.infer;

import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Where a column's type comes from, which decides what becomes of a value that does not suit it.
 */
public enum TypeOrigin {
  /** The values. The type widens to hold them all. */
  INFERRED,

  /** The user. Any spelling that the type can hold is read, such as 007 for a long. */
  DECLARED,

  /**
   * The table that the rows are added to. Its type may have been a guess, so a value that inference
   * would not give that type is a bad record.
   */
  INHERITED,
  /** The same, but such a value widens the type as if the table's values had been inferred too. */
  EVOLVING;

  private static final String NOTE = "schema-inherited";
  private static final String TYPES = "inherited-types";
  private static final String EVOLVES = "evolves";

  /** Options for rows that join a table. A schema that the user declared stays as it is. */
  public static ReadOptions inheriting(Schema table, boolean evolves, ReadOptions options) {
    if (options.find(SharedOptions.SCHEMA).isPresent()
        || options.find(SharedOptions.SCHEMA_FILE).isPresent()) {
      return options;
    }
    List<String> computed = Derivation.computedNames(options);
    if (computed.isEmpty()
        && !evolves
        && !options.get(SharedOptions.FOLDER_COLUMNS)
        && !options.get(SharedOptions.UNION_COLUMNS)
        && options.find(SharedOptions.WHERE).isEmpty()) {
      // A user's own InferringFormat looks for the columns under these two options.
      return options
          .with(SharedOptions.SCHEMA.name(), table.toString())
          .with(SharedOptions.SCHEMA_BY_NAME.name(), "true")
          .withNotes(options.notes().with(NOTE, "true"));
    }
    // The files' columns are not the table's, so each that has the name of one takes its type.
    List<Column> kept =
        table.columns().stream()
            .filter(column -> computed.stream().noneMatch(column.name()::equalsIgnoreCase))
            .map(column -> column.withNullable(true))
            .toList();
    return options.withNotes(
        options
            .notes()
            .with(TYPES, Schema.of(kept).toString())
            .with(EVOLVES, String.valueOf(evolves)));
  }

  /** Whether the rows are read with a table's types. */
  public static boolean inherits(ReadOptions options) {
    return ofSchema(options) == INHERITED || options.notes().get(TYPES).isPresent();
  }

  /** Whether the table that the rows join may widen. */
  public static boolean evolves(ReadOptions options) {
    return options.notes().getBoolean(EVOLVES, false);
  }

  /** Whether the table that the rows join has this column. */
  public static boolean isInTable(String name, ReadOptions options) {
    return inheritedTypes(options).find(name) >= 0;
  }

  /**
   * The columns of the table that the rows join, unless those have been declared as the files' own.
   */
  public static Schema inheritedTypes(ReadOptions options) {
    return options.notes().get(TYPES).map(Schema::parse).orElse(Schema.of());
  }

  /** How to read text columns that the user has not declared. */
  public static UnaryOperator<SettledColumn> ofUndeclared(ReadOptions options) {
    Schema table = inheritedTypes(options);
    TypeOrigin origin = evolves(options) ? EVOLVING : INHERITED;
    return column -> {
      int at = table.find(column.column().name());
      return at < 0
          ? column
          : new SettledColumn(table.column(at), column.field(), origin, column.evidence());
    };
  }

  /**
   * The types to convert a typed file's columns to. Where the table may widen, they keep their own.
   */
  public static Schema inheritedByStated(Schema stated, ReadOptions options) {
    Schema table = evolves(options) ? Schema.of() : inheritedTypes(options);
    return Schema.of(
        table.columns().stream().filter(column -> stated.find(column.name()) >= 0).toList());
  }

  /** The origin of the types in {@link SharedOptions#SCHEMA}. */
  public static TypeOrigin ofSchema(ReadOptions options) {
    return options.notes().getBoolean(NOTE, false) ? INHERITED : DECLARED;
  }
}
