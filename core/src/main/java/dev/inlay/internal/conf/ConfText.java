package dev.inlay.internal.conf;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps any text intact in a Hadoop configuration, which expands variables, drops empty values and
 * travels as XML. A backslash, {@code u} and four hex digits stand for that character; a backslash,
 * {@code u} and a pair of braces stand for nothing at all. Everything else stands for itself, so
 * values typed by hand seldom need an escape.
 */
public final class ConfText {
  private static final String EMPTY = "\\u{}";
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(?:(\\p{XDigit}{4})|\\{})");

  private ConfText() {}

  public static void set(Configuration conf, String key, String value) {
    conf.set(key, escape(value));
  }

  public static @Nullable String get(Configuration conf, String key) {
    String stored = conf.get(key);
    return stored == null ? null : unescape(stored);
  }

  public static void setList(Configuration conf, String key, List<String> values) {
    conf.set(key, escapeList(values));
  }

  public static List<String> getList(Configuration conf, String key) {
    return unescapeList(conf.get(key, ""));
  }

  public static String escape(String value) {
    StringBuilder stored = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      boolean plain =
          !Character.isISOControl(c)
              && !Character.isSurrogate(c)
              && c < 0xFFFE
              && !(c == ' ' && (i == 0 || i == value.length() - 1))
              && !value.startsWith("${", i)
              && !value.startsWith("\\u", i);
      stored.append(plain ? String.valueOf(c) : "\\u%04x".formatted((int) c));
    }
    return value.isEmpty() ? EMPTY : stored.toString();
  }

  public static String unescape(String stored) {
    if (!stored.contains("\\u")) {
      return stored;
    }
    return ESCAPE
        .matcher(stored)
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? ""
                    : Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
  }

  /** Values with commas between them. */
  public static String escapeList(List<String> values) {
    return values.stream()
        .map(value -> escape(value).replace(",", "\\u002c"))
        .collect(Collectors.joining(","));
  }

  public static List<String> unescapeList(String stored) {
    return stored.trim().isEmpty()
        ? List.of()
        : Arrays.stream(stored.split(",", -1)).map(value -> unescape(value.trim())).toList();
  }
}
