package dev.inlay.input;

import dev.inlay.index.KeyRange;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * Builds an {@link Input}. It has the options that all formats share, and a format's own builder
 * extends it.
 *
 * @param <B> the subclass, which every setter returns
 */
public abstract class InputBuilder<B extends InputBuilder<B>> {
  private final Map<String, Column> types = new LinkedHashMap<>();
  private Input input;

  /** Starts with these files, folders or globs, and no options. */
  protected InputBuilder(Path... paths) {
    input = Input.of(paths);
  }

  InputBuilder(Input start) {
    input = start;
    String declared = start.stored().get(SharedOptions.TYPES.name());
    if (declared != null) {
      Schema.parse(ConfText.unescape(declared))
          .columns()
          .forEach(column -> types.put(column.name(), column));
    }
  }

  /** A format's name or class name. By default each file's extension decides. */
  public B format(String name) {
    return option(SharedOptions.FORMAT, name);
  }

  /** A format that need not be registered. */
  public B format(Class<? extends Format> format) {
    return format(format.getName());
  }

  /** Whether each path is a text file that lists data files, one a line. By default not. */
  public B fileList(boolean listed) {
    return option(SharedOptions.FILE_LIST, String.valueOf(listed));
  }

  /** Reads only these columns, in this order. */
  public B columns(String... names) {
    return columns(List.of(names));
  }

  /** Reads only these columns, in this order. */
  public B columns(List<String> names) {
    return listOption(SharedOptions.COLUMNS.name(), names);
  }

  /** Reads only the columns at these positions, from 0. */
  public B fields(int... positions) {
    return listOption(
        SharedOptions.FIELDS.name(), Arrays.stream(positions).mapToObj(String::valueOf).toList());
  }

  /** Declares every column, or with {@link #fields} the selected ones. */
  public B schema(Schema schema) {
    return option(SharedOptions.SCHEMA, schema.toString());
  }

  /** Declares the columns of an Avro schema, a Parquet file or a dataset. */
  public B schemaFile(Path file) {
    return option(SharedOptions.SCHEMA_FILE, file.toString());
  }

  /** Declares one column's type. Call it once for each such column. */
  public B type(String column, Type type) {
    types.put(column, Column.of(column, type));
    return option(SharedOptions.TYPES, Schema.of(List.copyOf(types.values())).toString());
  }

  /** Whether files may differ in their columns, with nulls for what one lacks. By default not. */
  public B unionColumns(boolean unite) {
    return option(SharedOptions.UNION_COLUMNS, String.valueOf(unite));
  }

  /**
   * Whether folders named {@code column=value}, as Hive writes them, give columns. By default not.
   */
  public B folderColumns(boolean read) {
    return option(SharedOptions.FOLDER_COLUMNS, String.valueOf(read));
  }

  /**
   * The values that are null, such as {@code -9999}. In text that is only where they are not
   * quoted.
   */
  public B nullStrings(String... strings) {
    return listOption(CellOptions.NULL.name(), List.of(strings));
  }

  /** Whether NaN is read as null. By default not. */
  public B nanAsNull(boolean asNull) {
    return option(SharedOptions.NAN_AS_NULL, String.valueOf(asNull));
  }

  /** Adds a column with the path of each row's file. */
  public B fileColumn(String name) {
    return option(SharedOptions.FILE_COLUMN, name);
  }

  /**
   * Adds or replaces a column by an expression, which sees the columns that were derived before it.
   * A row on which it fails is a bad record.
   */
  public B derive(String name, String expression) {
    List<String> all =
        new ArrayList<>(
            ConfText.unescapeList(input.stored().getOrDefault(SharedOptions.DERIVE.name(), "")));
    all.add(Derivation.text(name, expression));
    return listOption(SharedOptions.DERIVE.name(), all);
  }

  /** Reads only the rows for which an expression is true. It sees the derived columns. */
  public B where(String condition) {
    return option(SharedOptions.WHERE, condition);
  }

  /** What a bad record does. The default is {@link DataPolicy#STRICT}. */
  public B onError(DataPolicy policy) {
    return option(SharedOptions.ON_ERROR, policy.name().toLowerCase(Locale.ROOT));
  }

  /** How many records {@link DataPolicy#CONTROLLED} may set aside in all. The default is 0. */
  public B maxErrors(long count) {
    return option(SharedOptions.MAX_ERRORS, String.valueOf(count));
  }

  /** Where bad records are set aside. The default is {@code _rejects} in the job's output. */
  public B rejectsDir(Path folder) {
    return option(SharedOptions.REJECTS_DIR, folder.toString());
  }

  /** The most bytes that a record may have. The default is 16 MiB. */
  public B maxRecordSize(long bytes) {
    return option(SharedOptions.MAX_RECORD_SIZE, String.valueOf(bytes));
  }

  /** The encoding of text, in a format that has any. The default is UTF-8. */
  public B charset(Charset charset) {
    return option(SharedOptions.CHARSET, charset.name());
  }

  /** Whether several tasks may share a large file. By default they may. */
  public B split(boolean split) {
    return option(SharedOptions.SPLIT, String.valueOf(split));
  }

  /**
   * Reads only the rows whose values in these columns lie in a range. Files, row groups and pages
   * that provably hold no such row are not read.
   */
  public B range(List<String> columns, KeyRange range) {
    input = input.withStored(RangeOption.store(columns, range));
    return self();
  }

  /** The input as it stands. The builder may be used further. */
  public Input build() {
    return input;
  }

  /** Sets a declared option to a value as a user would write it. */
  protected B option(Option<?> option, String value) {
    return option(option.name(), value);
  }

  /** Sets the option whose configuration key is {@code inlay.input.} and this name. */
  protected B option(String name, String value) {
    input = input.with(name, value);
    return self();
  }

  /** As {@link #option}, for a list. */
  protected B listOption(String name, List<String> values) {
    input = input.withList(name, values);
    return self();
  }

  @SuppressWarnings("unchecked")
  private B self() {
    return (B) this;
  }
}
