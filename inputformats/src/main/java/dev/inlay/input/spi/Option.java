package dev.inlay.input.spi;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * An option that a {@link Format} declares. Immutable.
 *
 * <pre>{@code
 * abstract class SpectraFormat implements Format {
 *   enum Arm { BLUE, RED }
 *
 *   static final Option<Arm> ARM =
 *       Option.choice("arm", Arm.class, "The spectrograph's arm.").withDefault("blue");
 *
 *   public List<Option<?>> options() {
 *     return List.of(ARM, SharedOptions.CHARSET);
 *   }
 *
 *   Arm arm(ReadOptions options) {
 *     return options.get(ARM);
 *   }
 * }
 * }</pre>
 *
 * <p>That gives the flag {@code --arm} with its help, the key {@code arm} in a pipeline's source,
 * the configuration key {@code inlay.input.arm}, and a check of the value before any file is read.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
  private final String name;
  private final Class<?> type;
  private final boolean isList;
  private final String label;
  private final String description;

  /** Takes the value as a configuration stores it. */
  private final Function<String, T> parser;

  private final @Nullable String defaultText;
  private final String method;

  private Option(
      String name,
      Class<?> type,
      boolean isList,
      String label,
      String description,
      Function<String, T> parser,
      @Nullable String defaultText,
      @Nullable String method) {
    this.name = name;
    this.type = type;
    this.isList = isList;
    this.label = label;
    this.description = description;
    this.parser = parser;
    this.defaultText = defaultText;
    this.method = method != null ? method : "Input.with(\"" + name + "\")";
  }

  /**
   * An option of any type, with no default.
   *
   * @param name in lower case, with hyphens between words
   * @param label what the help calls the value, such as {@code DEGREES}
   * @param description a sentence or two for the help
   * @param parser throws an {@link IllegalArgumentException} that says what is wrong with the text
   */
  public static <T> Option<T> of(
      String name, Class<T> type, String label, String description, Function<String, T> parser) {
    Function<String, T> ofStored = stored -> parser.apply(ConfText.unescape(stored));
    return new Option<>(name, type, false, label, description, ofStored, null, null);
  }

  /** As {@link #of}, for a list that is empty by default. Its flag is given once for each item. */
  public static <T> Option<List<T>> list(
      String name, Class<T> type, String label, String description, Function<String, T> parser) {
    Function<String, List<T>> ofStored =
        stored -> ConfText.unescapeList(stored).stream().map(parser).toList();
    return new Option<>(name, type, true, label, description, ofStored, "", null);
  }

  /** Any text, with no default. */
  public static Option<String> text(String name, String label, String description) {
    return of(name, String.class, label, description, Function.identity());
  }

  /** A list of any texts. */
  public static Option<List<String>> texts(String name, String label, String description) {
    return list(name, String.class, label, description, Function.identity());
  }

  /** A file or folder, with no default. In a pipeline, it starts at the YAML file's folder. */
  public static Option<Path> path(String name, String label, String description) {
    return of(name, Path.class, label, description, Path::new);
  }

  /**
   * {@code true} or {@code false}, and false by default. Its flag takes no value, unless the
   * default is changed.
   */
  public static Option<Boolean> flag(String name, String description) {
    return of(name, Boolean.class, "true|false", description, ConfValues::flag)
        .withDefault("false");
  }

  /** A whole number from 0, with no default. */
  public static Option<Integer> count(String name, String description) {
    return of(
        name,
        Integer.class,
        "N",
        description,
        text -> (int) ConfValues.count(text, Integer.MAX_VALUE));
  }

  /** A number of bytes, such as {@code 4096} or {@code 64k}, with no default. */
  public static Option<Long> size(String name, String description) {
    return of(name, Long.class, "SIZE", description, ByteSizes::parse);
  }

  /** One of an enum's constants, in any case, with no default. */
  public static <E extends Enum<E>> Option<E> choice(
      String name, Class<E> type, String description) {
    StringJoiner label = new StringJoiner("|");
    for (E choice : type.getEnumConstants()) {
      label.add(choice.name().toLowerCase(Locale.ROOT));
    }
    return of(name, type, label.toString(), description, text -> ConfValues.choice(text, type));
  }

  /** A copy with a default, written as a user would write the value. The help shows it. */
  public Option<T> withDefault(String text) {
    return new Option<>(name, type, isList, label, description, parser, text, method);
  }

  /**
   * A copy that messages call by the builder's method that sets it, such as {@code
   * SpectraBuilder.arm()}. The command line prints the flag in its place, and a pipeline the key.
   */
  public Option<T> setBy(String method) {
    return new Option<>(name, type, isList, label, description, parser, defaultText, method);
  }

  /** The name, which follows {@link ReadOptions#PREFIX} in its configuration key. */
  public String name() {
    return name;
  }

  /** The class of the value, or of a list's items. */
  public Class<?> type() {
    return type;
  }

  /** Whether the value is a list. */
  public boolean isList() {
    return isList;
  }

  /** What the help calls the value. */
  public String label() {
    return label;
  }

  /** What the help says, without the default. */
  public String description() {
    return description;
  }

  /** The default as it was written, if there is one. */
  public Optional<String> defaultText() {
    return Optional.ofNullable(defaultText);
  }

  T parse(String stored) {
    try {
      return parser.apply(stored);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "%s (%s%s): %s".formatted(this, ReadOptions.PREFIX, name, e.getMessage()), e);
    }
  }

  /**
   * How a message names this option: by the method of {@link #setBy}, or else as {@code
   * Input.with("arm")}. Each user sees that as what they would type.
   */
  @Override
  public String toString() {
    return method;
  }
}
