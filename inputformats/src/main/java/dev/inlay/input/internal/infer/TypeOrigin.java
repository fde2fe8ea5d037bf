package dev.inlay.input.internal.infer;

import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;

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
  INHERITED;

  private static final String NOTE = "schema-inherited";

  /** Options for rows that join a table. A schema that the user declared stays as it is. */
  public static ReadOptions inheriting(Schema table, ReadOptions options) {
    if (options.find(SharedOptions.SCHEMA).isPresent()
        || options.find(SharedOptions.SCHEMA_FILE).isPresent()) {
      return options;
    }
    // A user's own InferringFormat looks for the columns under these two options.
    return options
        .with(SharedOptions.SCHEMA.name(), table.toString())
        .with(SharedOptions.SCHEMA_BY_NAME.name(), "true")
        .withNotes(options.notes().with(NOTE, "true"));
  }

  /** The origin of the types in {@link SharedOptions#SCHEMA}. */
  public static TypeOrigin ofSchema(ReadOptions options) {
    return options.notes().getBoolean(NOTE, false) ? INHERITED : DECLARED;
  }
}
