package dev.inlay.internal.conf;

import dev.inlay.error.UsageException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** Parses the value of a setting, whether a key, a flag or a pipeline's file gave it. */
public final class ConfValues {
  private ConfValues() {}

  /** A key's value, if it is set. */
  public static <T> Optional<T> get(Configuration conf, String key, Function<String, T> parser) {
    return Optional.ofNullable(ConfText.get(conf, key)).map(text -> parse(key, text, parser));
  }

  /** Runs a parser, and puts the setting's name before its complaint. */
  public static <T> T parse(String setting, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new UsageException(setting + ": " + e.getMessage(), e);
    }
  }

  public static boolean flag(String text) {
    if (!text.strip().equalsIgnoreCase("true") && !text.strip().equalsIgnoreCase("false")) {
      throw new UsageException("It is true or false, not \"" + text + "\".");
    }
    return Boolean.parseBoolean(text.strip());
  }

  public static long wholeNumber(String text) {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new UsageException("It is a whole number, not \"" + text + "\".", e);
    }
  }

  /** A whole number from 0 to {@code most}. */
  public static long count(String text, long most) {
    long count = wholeNumber(text);
    if (count < 0 || count > most) {
      throw new UsageException("It cannot be " + (count < 0 ? "negative." : "over " + most + "."));
    }
    return count;
  }

  /** One of an enum's constants, in any case. */
  public static <E extends Enum<E>> E choice(String text, Class<E> type) {
    for (E choice : type.getEnumConstants()) {
      if (choice.name().equalsIgnoreCase(text.strip())) {
        return choice;
      }
    }
    String choices = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    throw new UsageException("It is one of %s, not \"%s\".".formatted(choices, text));
  }
}
