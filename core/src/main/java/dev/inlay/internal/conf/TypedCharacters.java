package dev.inlay.internal.conf;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Characters that are hard to type, spelled with a backslash. */
public final class TypedCharacters {
  private static final Pattern SPELLED =
      Pattern.compile("\\\\(?:([tnr])|([0-3][0-7]{2})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4}))");

  private TypedCharacters() {}

  /**
   * Reads t, n, r, three octal digits, x and two hex digits, or u and four. Any other backslash
   * stays.
   */
  public static String of(String typed) {
    return typed.indexOf('\\') < 0
        ? typed
        : SPELLED
            .matcher(typed)
            .replaceAll(found -> Matcher.quoteReplacement(String.valueOf(character(found))));
  }

  /** Whether it is just one character, given by its number. */
  public static boolean isCode(String typed) {
    return typed.length() > 2 && SPELLED.matcher(typed).matches();
  }

  /** As {@link #of}, and the word tab. */
  public static String ofSeparator(String typed) {
    return typed.equalsIgnoreCase("tab") ? "\t" : of(typed);
  }

  private static char character(MatchResult found) {
    if (found.group(1) != null) {
      return "\t\n\r".charAt("tnr".indexOf(found.group(1)));
    }
    return (char)
        (found.group(2) != null
            ? Integer.parseInt(found.group(2), 8)
            : Integer.parseInt(found.group().substring(2), 16));
  }
}
