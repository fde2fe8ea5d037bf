package dev.inlay.input.spi;

import dev.inlay.error.UsageException;
import dev.inlay.input.DataPolicy;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.tuple.Schema;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The options that mean the same in every format. Any format may read them, as in {@code
 * options.get(SharedOptions.MAX_RECORD_SIZE)}. One that decodes text lists {@link #CHARSET} in its
 * {@link Format#options}; the others apply whether or not it lists them.
 */
public final class SharedOptions {
  /** A format's name or class name. */
  public static final Option<String> FORMAT =
      Option.text("format", "NAME", "A format or its class. Default: by extension.")
          .setBy("InputBuilder.format()");

  /** Whether the paths list data files. */
  public static final Option<Boolean> FILE_LIST =
      Option.flag("file-list", "Each INPUT lists data files, one a line.")
          .setBy("InputBuilder.fileList()");

  /** The columns to read, by name and in the order wanted; none means all. */
  public static final Option<List<String>> COLUMNS =
      Option.texts("columns", "A,B", "Read only these columns.").setBy("InputBuilder.columns()");

  /** The columns to read, by position from 0 and in the order wanted; none means all. */
  public static final Option<List<Integer>> FIELDS =
      Option.list(
              "fields",
              Integer.class,
              "1,4,6",
              "Read only the columns at these positions, from 0.",
              SharedOptions::position)
          .setBy("InputBuilder.fields()");

  /** Every column, or with {@link #FIELDS} the selected ones. */
  public static final Option<Schema> SCHEMA =
      Option.of("schema", Schema.class, "a:long,b:string", "Declare every column.", Schema::parse)
          .setBy("InputBuilder.schema()");

  /** The file that {@link #SCHEMA} is taken from. */
  public static final Option<Path> SCHEMA_FILE =
      Option.path("schema-file", "FILE", "Declare them by an Avro schema or a Parquet file.")
          .setBy("InputBuilder.schemaFile()");

  /** The columns whose types are declared one by one. */
  public static final Option<Schema> TYPES =
      Option.of(
              "types",
              Schema.class,
              "a=long",
              "Declare one column's type. Repeatable.",
              Schema::parse)
          .withDefault("")
          .setBy("InputBuilder.type()");

  /** Whether files may differ in their columns. A file has nulls in those that it lacks. */
  public static final Option<Boolean> UNION_COLUMNS =
      Option.flag(
              "union-columns", "Read files whose columns differ, with nulls for what one lacks.")
          .setBy("InputBuilder.unionColumns()");

  /** Whether folders named {@code column=value} give columns. */
  public static final Option<Boolean> FOLDER_COLUMNS =
      Option.flag("folder-columns", "Read folder names such as year=2024 as columns.")
          .setBy("InputBuilder.folderColumns()");

  /** The name of a column that is added, with the path of each row's file. */
  public static final Option<String> FILE_COLUMN =
      Option.text("file-column", "NAME", "Add a column with the path of each row's file.")
          .setBy("InputBuilder.fileColumn()");

  /** Columns that are computed, in order, each as a name, an equals sign and an expression. */
  public static final Option<List<String>> DERIVE =
      Option.texts("derive", "NAME=EXPR", "Add or replace a column. Repeatable.")
          .setBy("InputBuilder.derive()");

  /** Whether NaN is read as null. */
  public static final Option<Boolean> NAN_AS_NULL =
      Option.flag("nan-as-null", "Take NaN as null.").setBy("InputBuilder.nanAsNull()");

  /** The condition that rows have to meet. */
  public static final Option<String> WHERE =
      Option.text("where", "EXPR", "Keep the rows for which this is true.")
          .setBy("InputBuilder.where()");

  /** What a bad record does. */
  public static final Option<DataPolicy> ON_ERROR =
      Option.of(
              "on-error",
              DataPolicy.class,
              "POLICY",
              "At a bad record: strict stops, controlled sets it aside, lenient skips it.",
              text -> ConfValues.choice(text, DataPolicy.class))
          .withDefault("strict")
          .setBy("InputBuilder.onError()");

  /** How many records may be set aside. */
  public static final Option<Long> MAX_ERRORS =
      Option.of(
              "max-errors",
              Long.class,
              "N",
              "The most records that controlled may set aside.",
              text -> ConfValues.count(text, Long.MAX_VALUE))
          .withDefault("0")
          .setBy("InputBuilder.maxErrors()");

  /** The most bytes that a record may have. */
  public static final Option<Integer> MAX_RECORD_SIZE =
      Option.of(
              "max-record-size",
              Integer.class,
              "SIZE",
              "Refuse a longer record.",
              SharedOptions::recordSize)
          .withDefault("16m")
          .setBy("InputBuilder.maxRecordSize()");

  /** The encoding of text. */
  public static final Option<Charset> CHARSET =
      Option.of("charset", Charset.class, "NAME", "Any Java charset.", SharedOptions::charset)
          .withDefault("UTF-8")
          .setBy("InputBuilder.charset()");

  /**
   * Whether a file that names its columns has to use the declared names, as when it is appended to
   * a dataset. Otherwise a declaration with other names renames the columns by position.
   */
  public static final Option<Boolean> SCHEMA_BY_NAME =
      Option.flag("schema-by-name", "Refuse a file whose names differ from the declared ones.");

  /** Where bad records are set aside. */
  public static final Option<Path> REJECTS_DIR =
      Option.path("rejects-dir", "DIR", "Where bad records go.").setBy("InputBuilder.rejectsDir()");

  /** Whether tasks may share a file. */
  public static final Option<Boolean> SPLIT =
      Option.flag("split", "Let tasks share a file.")
          .withDefault("true")
          .setBy("InputBuilder.split()");

  /**
   * Whether a file that changes after it was listed stops the read. Otherwise its listed length is
   * read.
   */
  public static final Option<Boolean> CHECK_UNCHANGED =
      Option.flag("check-unchanged", "Stop if a file changes while it is read.")
          .withDefault("true");

  /** Single files that are not to be split, by their paths as messages give them. */
  public static final Option<List<String>> READ_WHOLE =
      Option.texts("read-whole", "FILE", "Do not split this file.");

  /** If it is set, the only files of a table to read, by their paths as messages give them. */
  public static final Option<List<String>> ONLY_FILES =
      Option.texts("only-files", "FILE", "Read no other file of the input.");

  private SharedOptions() {}

  /** A copy for reading other files than the input's, which its options do not fit. */
  public static Configuration withoutInputOptions(Configuration conf) {
    Configuration plain = new Configuration(conf);
    ReadOptions.from(conf)
        .stored()
        .keySet()
        .forEach(name -> plain.unset(ReadOptions.PREFIX + name));
    return plain;
  }

  private static int position(String text) {
    if (!text.matches("[0-9]{1,9}")) {
      throw new UsageException("It takes positions from 0, such as 1,4,6, not \"" + text + "\".");
    }
    return Integer.parseInt(text);
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "It takes a name such as UTF-8, windows-1252 or UTF-16, not \"" + name + "\".", e);
    }
  }

  private static int recordSize(String text) {
    long size = ByteSizes.parse(text);
    if (size < 1 || size > 1 << 30) {
      throw new UsageException("It has to be from 1 byte to 1g.");
    }
    return (int) size;
  }
}
