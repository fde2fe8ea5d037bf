package dev.inlay.input.spi;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.tuple.Schema;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The options that mean the same in every format. */
public final class SharedOptions {
  public static final String FORMAT = "format";
  public static final String FILE_LIST = "file-list";
  public static final String SCHEMA_FILE = "schema-file";
  public static final String ON_ERROR = "on-error";
  public static final String MAX_ERRORS = "max-errors";
  public static final String REJECTS_DIR = "rejects-dir";
  public static final String SPLIT = "split";
  public static final String COLUMNS = "columns";
  public static final String FIELDS = "fields";
  public static final String SCHEMA = "schema";
  public static final String SCHEMA_BY_NAME = "schema-by-name";
  public static final String TYPES = "types";
  public static final String MAX_RECORD_SIZE = "max-record-size";
  public static final String CHARSET = "charset";

  private SharedOptions() {}

  /** A copy for reading Inlay's own files, which the options of the user's input do not fit. */
  public static Configuration withoutInputOptions(Configuration conf) {
    Configuration plain = new Configuration(conf);
    ReadOptions.from(conf)
        .stored()
        .keySet()
        .forEach(name -> plain.unset(ReadOptions.PREFIX + name));
    return plain;
  }

  /** The columns to read, by name and in the order wanted; none means all. */
  public static List<String> columns(ReadOptions options) {
    return options.getList(COLUMNS);
  }

  /** The columns to read, by position from 0 and in the order wanted; none means all. */
  public static List<Integer> fields(ReadOptions options) {
    List<String> fields = options.getList(FIELDS);
    if (!fields.stream().allMatch(field -> field.matches("[0-9]{1,9}"))) {
      throw new UsageException("--fields takes positions from 0, such as 1,4,6, not " + fields);
    }
    return fields.stream().map(Integer::valueOf).toList();
  }

  /** Every column, or with {@link #fields} the selected ones. */
  public static Optional<Schema> declaredSchema(ReadOptions options) {
    return options.get(SCHEMA).map(Schema::parse);
  }

  /**
   * Whether a file that names its columns has to use the declared names, as when it is appended to
   * a dataset. Otherwise a declaration with other names renames the columns by position.
   */
  public static boolean schemaByName(ReadOptions options) {
    return options.getBoolean(SCHEMA_BY_NAME, false);
  }

  /** The columns whose types the user overrode one by one. */
  public static Schema declaredTypes(ReadOptions options) {
    return Schema.parse(options.get(TYPES).orElse(""));
  }

  /** An option that names one of an enum's constants, in any case. */
  public static <E extends Enum<E>> E choice(ReadOptions options, String name, E otherwise) {
    String text = options.get(name).orElse(otherwise.name()).strip();
    E[] choices = otherwise.getDeclaringClass().getEnumConstants();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw new UsageException(
        "--%s (%s%s) is one of %s, not \"%s\"."
            .formatted(
                name,
                ReadOptions.PREFIX,
                name,
                Arrays.toString(choices).toLowerCase(Locale.ROOT),
                text));
  }

  public static Charset charset(ReadOptions options) {
    String name = options.get(CHARSET).orElse("UTF-8").strip();
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--charset takes a name such as UTF-8, windows-1252 or UTF-16, not \"" + name + "\".", e);
    }
  }

  public static int maxRecordSize(ReadOptions options) {
    long size = ByteSizes.parse(options.get(MAX_RECORD_SIZE).orElse("16m"));
    if (size < 1 || size > 1 << 30) {
      throw new UsageException("--max-record-size has to be from 1 byte to 1g.");
    }
    return (int) size;
  }
}
