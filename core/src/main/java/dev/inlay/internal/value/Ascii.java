package dev.inlay.internal.value;

import dev.inlay.internal.codec.Words;

/** Words in bytes. */
public final class Ascii {
  private static final String[] MISSING = {"NA", "N/A", "NULL", "\\N", "n/a", "null", "#N/A"};

  private Ascii() {}

  public static int skipBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && Words.isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  public static int dropBlanks(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && Words.isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** Whether this is a word that stands for a missing number or date. */
  public static boolean isMissing(byte[] bytes, int from, int to) {
    return isAnyOf(bytes, from, to, MISSING);
  }

  static boolean isAnyOf(byte[] bytes, int from, int to, String[] words) {
    for (String word : words) {
      if (matches(bytes, from, to, word, 0)) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a word of lower-case letters, in any case. */
  public static boolean isWord(byte[] bytes, int from, int to, String word) {
    return matches(bytes, from, to, word, 'a' - 'A');
  }

  private static boolean matches(byte[] bytes, int from, int to, String word, int caseBit) {
    if (to - from != word.length()) {
      return false;
    }
    for (int at = from; at < to; at++) {
      if ((bytes[at] | caseBit) != word.charAt(at - from)) {
        return false;
      }
    }
    return true;
  }

  public static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  public static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }
}
