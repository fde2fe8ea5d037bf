package dev.inlay.input.internal.options;

import dev.inlay.error.UsageException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Expression;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One item of {@link SharedOptions#DERIVE}. */
public record Derivation(String name, Expression expression) {
  /** A name that holds an equals sign, or has blanks around it, is in double quotes. */
  private static final Pattern FORM =
      Pattern.compile(
          "\\s*+(?:\"((?:[^\"]++|\"\")++)\"\\s*+|([^=\"][^=]*+))=(?!=)(.*)", Pattern.DOTALL);

  public static String text(String name, String expression) {
    return '"' + name.replace("\"", "\"\"") + "\"=" + expression;
  }

  public static List<Derivation> all(ReadOptions options) {
    return options.get(SharedOptions.DERIVE).stream().map(Derivation::parse).toList();
  }

  public static Derivation parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new UsageException(
          "%s takes NAME=EXPR, such as total=price * count, not \"%s\"."
              .formatted(SharedOptions.DERIVE, text));
    }
    String name =
        parts.group(1) == null ? parts.group(2).strip() : parts.group(1).replace("\"\"", "\"");
    return new Derivation(name, new Expression(parts.group(3).strip(), "Column \"" + name + '"'));
  }

  /** The names of all columns that the options add or replace, in order. */
  public static List<String> computedNames(ReadOptions options) {
    return Stream.concat(
            options.find(SharedOptions.FILE_COLUMN).stream(),
            all(options).stream().map(Derivation::name))
        .distinct()
        .toList();
  }
}
