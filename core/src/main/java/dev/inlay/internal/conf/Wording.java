package dev.inlay.internal.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Puts messages into the words of a user who does not call Java. The library names a setting by its
 * method, as {@code InputBuilder.type()} or {@code InputBuilder.onError(CONTROLLED)}, or by its
 * constant, as {@code WriteMode.APPEND}. Whoever prints for such a user rewrites those.
 *
 * @param words what to say for each, by its name with empty brackets or with one argument
 */
public record Wording(Map<String, String> words) {
  /** Changes nothing. */
  public static final Wording JAVA = new Wording(Map.of());

  /** A class and its member, and perhaps an argument. A stack trace's frames have a package. */
  public static final Pattern MENTION =
      Pattern.compile("(?<![\\w./])([A-Z]\\w*+(?:\\.\\w++){1,3})(?:\\(([^()]*+)\\))?");

  /** What a message quotes is the user's own text. */
  private static final Pattern MENTION_OR_QUOTE =
      Pattern.compile(MENTION.pattern() + "|(?<!\\S)\"[^\"]*+\"(?!\\w)");

  private static final String KEY = "inlay.job.wording";

  public Wording {
    words = Map.copyOf(words);
  }

  /** The wording of a job's client, for the messages that its tasks write to files. */
  public static Wording load(Configuration conf) {
    List<String> pairs = ConfText.getList(conf, KEY);
    Map<String, String> words = new HashMap<>();
    for (int i = 1; i < pairs.size(); i += 2) {
      words.put(pairs.get(i - 1), pairs.get(i));
    }
    return new Wording(words);
  }

  public void store(Configuration conf) {
    List<String> pairs = new ArrayList<>();
    words.forEach((method, word) -> pairs.addAll(List.of(method, word)));
    ConfText.setList(conf, KEY, pairs);
  }

  public String apply(String message) {
    return words.isEmpty()
        ? message
        : MENTION_OR_QUOTE
            .matcher(message)
            .replaceAll(found -> Matcher.quoteReplacement(reword(found)));
  }

  private String reword(MatchResult mention) {
    if (mention.group(1) == null) {
      return mention.group();
    }
    String setting = words.get(mention.group(1) + "()");
    String argument = mention.group(2);
    if (words.containsKey(mention.group()) || setting == null || argument == null) {
      return words.getOrDefault(mention.group(), mention.group());
    }
    boolean isText = argument.startsWith("\"");
    return setting
        + " "
        + (isText ? argument.replace("\"", "") : argument.toLowerCase(Locale.ROOT));
  }
}
