package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Schema;
import java.util.Arrays;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;

/** The configuration keys that output formats share, and ways to read them. */
public final class OutputKeys {
  public static final String SCHEMA = "inlay.output.schema";
  public static final String COMPRESSION = "inlay.output.compression";

  /** A task may set this before its first row, to number its file. */
  public static final String PART_NUMBER = "inlay.output.part-number";

  private OutputKeys() {}

  public static Schema schema(Configuration conf) {
    return Schema.parse(required(conf, SCHEMA));
  }

  static String required(Configuration conf, String key) {
    String value = ConfText.get(conf, key);
    if (value == null) {
      throw new UsageException("The job's configuration needs %s.".formatted(key));
    }
    return value;
  }

  /** Hadoop's own getter takes any misspelling for false. */
  public static boolean flag(Configuration conf, String key) {
    String word = conf.getTrimmed(key, "false");
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw new UsageException("%s is '%s', but takes true or false.".formatted(key, word));
    }
    return Boolean.parseBoolean(word);
  }

  /** A constant by its name, in any case. */
  public static <E extends Enum<E>> E choice(Configuration conf, String key, E unset) {
    String word = conf.getTrimmed(key, unset.name());
    E[] choices = unset.getDeclaringClass().getEnumConstants();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(word)) {
        return choice;
      }
    }
    throw new UsageException(
        "%s is '%s', but takes one of %s."
            .formatted(key, word, Arrays.toString(choices).toLowerCase(Locale.ROOT)));
  }
}
