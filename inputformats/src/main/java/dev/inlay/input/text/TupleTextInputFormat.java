package dev.inlay.input.text;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.TupleInputFormat;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited or fixed-width text as tuples. Files split exactly, even where quoted fields hold
 * line breaks. Start from {@link #builder}, or from one of the constructors that Pangool has.
 *
 * <pre>{@code
 * TupleTextInputFormat.builder(new Path("orders"))
 *     .separator(";")
 *     .type("price", Type.decimal(9, 2))
 *     .build()
 *     .applyTo(job);
 * }</pre>
 */
public final class TupleTextInputFormat extends TupleInputFormat {
  /** Quotes are plain text. */
  public static final char NO_QUOTE_CHARACTER = '\0';

  /** Nothing escapes; a quote inside quotes is doubled. */
  public static final char NO_ESCAPE_CHARACTER = '\0';

  private final Input options;

  /** Takes all options from the job's {@code inlay.input.*} keys, as when Hadoop makes it. */
  public TupleTextInputFormat() {
    options = Input.of();
  }

  /**
   * Reads delimited text.
   *
   * @param schema every field, or with a selector the selected ones
   * @param strictQuotes whether an unquoted value is null
   * @param fieldSelector null for every field
   * @param nullString what is null when it is not quoted; or null
   */
  public TupleTextInputFormat(
      Schema schema,
      boolean hasHeader,
      boolean strictQuotes,
      char separator,
      char quote,
      char escape,
      @Nullable FieldSelector fieldSelector,
      @Nullable String nullString) {
    options =
        declared(schema, hasHeader, nullString)
            .format("csv")
            .strictQuotes(strictQuotes)
            .separator(String.valueOf(separator))
            .quote(quote)
            .escape(escape)
            .fields(Objects.requireNonNullElse(fieldSelector, FieldSelector.NONE).positions())
            .build();
  }

  /**
   * Reads fixed-width text.
   *
   * @param positions the first and last character of each field, from 0
   * @param nullString what is null once it is trimmed; or null
   */
  public TupleTextInputFormat(
      Schema schema, int[] positions, boolean hasHeader, @Nullable String nullString) {
    if (positions.length != 2 * schema.size()) {
      throw new UsageException(
          "The "
              + schema.size()
              + " columns need two positions each, but there are "
              + positions.length
              + ".");
    }
    options = declared(schema, hasHeader, nullString).positions(positions).build();
  }

  private static TextInputBuilder declared(
      Schema schema, boolean hasHeader, @Nullable String nullString) {
    TextInputBuilder builder = builder().schema(schema).header(hasHeader);
    return nullString == null ? builder.nullStrings() : builder.nullStrings(nullString);
  }

  /** Starts an input of these files, folders or globs. */
  public static TextInputBuilder builder(Path... paths) {
    return new TextInputBuilder(paths);
  }

  /**
   * Makes this the job's input format, by writing its options as configuration keys.
   *
   * @param paths what to read; with none, the job keeps the input paths that it has or is given
   */
  public void applyTo(Job job, Path... paths) throws IOException {
    addOptions(Input.of(paths)).applyTo(job);
    job.setInputFormatClass(TupleTextInputFormat.class);
  }

  @Override
  protected Input configured(JobContext job) {
    return addOptions(super.configured(job));
  }

  private Input addOptions(Input input) {
    Input all = input;
    ReadOptions own = options.options(new Configuration(false));
    for (String name : own.stored().keySet()) {
      boolean isList =
          name.equals(CellOptions.NULL.name()) || name.equals(SharedOptions.FIELDS.name());
      all =
          isList
              ? all.withList(name, own.getList(name))
              : all.with(name, own.get(name).orElseThrow());
    }
    return all;
  }
}
