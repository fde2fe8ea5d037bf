package dev.inlay.output.text;

import dev.inlay.output.internal.OutputKeys;
import dev.inlay.output.internal.OutputSettings;
import dev.inlay.output.internal.PartFileWriter;
import dev.inlay.output.text.internal.TextDialect;
import dev.inlay.output.text.internal.TextRowWriter;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes tuples as delimited UTF-8 text: {@code part-00000.csv} and so on, each with a header.
 * Whatever is written reads back equal, and a value that the dialect cannot hold fails the task.
 * The folder is set with {@link FileOutputFormat#setOutputPath}.
 *
 * <pre>{@code
 * Schema schema = Schema.parse("id:long,name:string");
 * TupleTextOutputFormat.builder(schema).separator(";").build().applyTo(job);
 * }</pre>
 */
public final class TupleTextOutputFormat extends FileOutputFormat<Tuple, NullWritable> {
  /** In place of a quote: nothing is quoted. */
  public static final char NO_QUOTE_CHARACTER = '\0';

  /** In place of an escape character: a quote inside a value is doubled. */
  public static final char NO_ESCAPE_CHARACTER = '\0';

  private final OutputSettings settings;

  /** For Hadoop. The settings come from the job's {@code inlay.output.*} keys. */
  public TupleTextOutputFormat() {
    settings = new OutputSettings(Map.of());
  }

  /** Pangool's constructor. Given a quote, it quotes every value. A null is an empty field. */
  public TupleTextOutputFormat(
      Schema schema, boolean addHeader, char separator, char quote, char escape) {
    this(schema, addHeader, separator, quote, escape, null);
  }

  /** Pangool's constructor with a null string, which may itself be null for an empty field. */
  public TupleTextOutputFormat(
      Schema schema,
      boolean addHeader,
      char separator,
      char quote,
      char escape,
      @Nullable String nullString) {
    this(
        builder(schema)
            .header(addHeader)
            .separator(String.valueOf(separator))
            .quote(quote)
            .quoteMode(quote == NO_QUOTE_CHARACTER ? QuoteMode.NEVER : QuoteMode.ALWAYS)
            .escape(escape)
            .nullString(Objects.requireNonNullElse(nullString, "")));
  }

  private TupleTextOutputFormat(Builder builder) {
    settings = new OutputSettings(builder.keys);
    check(settings.over(new Configuration(false)));
  }

  /** Starts from comma-separated text with a header, for rows of this schema. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  /** Makes this the job's output format, and sets its output key and value classes. */
  public void applyTo(Job job) {
    settings.applyTo(job, TupleTextOutputFormat.class);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    check(settings.over(job.getConfiguration()));
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<Tuple, NullWritable> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    Configuration conf = settings.over(context.getConfiguration());
    TextDialect dialect = TextDialect.from(conf);
    return PartFileWriter.compressed(
        context,
        conf,
        getOutputCommitter(context),
        dialect.extension(),
        (out, schema) -> new TextRowWriter(out, schema, dialect));
  }

  private static void check(Configuration conf) {
    TextDialect.from(conf);
    OutputKeys.compression(conf);
  }

  /** Collects the settings. One that is not given is left to the job's configuration. */
  public static final class Builder {
    private final Map<String, String> keys = new HashMap<>();

    private Builder(Schema schema) {
      keys.put(OutputKeys.SCHEMA, schema.toString());
    }

    /** Takes the defaults from what that program loads. Other settings override them. */
    public Builder dialect(DumpDialect dialect) {
      return set(TextDialect.DIALECT, dialect.name().toLowerCase(Locale.ROOT));
    }

    /** What stands between fields, of any length. The default is a comma. */
    public Builder separator(String separator) {
      return set(TextDialect.SEPARATOR, separator);
    }

    /** An ASCII character or {@link #NO_QUOTE_CHARACTER}. The default is the double quote. */
    public Builder quote(char quote) {
      return set(TextDialect.QUOTE, quote == NO_QUOTE_CHARACTER ? "none" : String.valueOf(quote));
    }

    /** The default is {@link QuoteMode#NEEDED}. */
    public Builder quoteMode(QuoteMode mode) {
      return set(TextDialect.QUOTE_MODE, mode.name().toLowerCase(Locale.ROOT));
    }

    /** An ASCII character, or {@link #NO_ESCAPE_CHARACTER}, which is the default. */
    public Builder escape(char escape) {
      return set(
          TextDialect.ESCAPE, escape == NO_ESCAPE_CHARACTER ? "none" : String.valueOf(escape));
    }

    /** How a null is written, never in quotes. The default is an empty field. */
    public Builder nullString(String text) {
      return set(TextDialect.NULL, text);
    }

    /** Whether each file starts with the columns' names, as it does by default. */
    public Builder header(boolean header) {
      return set(TextDialect.NO_HEADER, String.valueOf(!header));
    }

    /** One of none, which is the default, gzip, bzip2, zstd, snappy, lz4, xz and deflate. */
    public Builder compression(String name) {
      return set(OutputKeys.COMPRESSION, name);
    }

    /**
     * Whether text that a spreadsheet would run as a formula gets an apostrophe before it. Off by
     * default, since such text then reads back with the apostrophe.
     */
    public Builder guardFormulas(boolean guard) {
      return set(TextDialect.GUARD_FORMULAS, String.valueOf(guard));
    }

    /** Refuses settings that contradict each other with a {@code UsageException}. */
    public TupleTextOutputFormat build() {
      return new TupleTextOutputFormat(this);
    }

    private Builder set(String key, String value) {
      keys.put(key, value);
      return this;
    }
  }
}
