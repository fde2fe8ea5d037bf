package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.ByteSink;

/** What an escape character does. */
public enum Escaping {
  /**
   * It makes a quote, a separator, a line break or itself plain text. Before anything else it is
   * text.
   */
  SPECIALS,
  /** The same, but only inside quotes, and only before a quote or itself. */
  IN_QUOTES,
  /**
   * As PostgreSQL's COPY reads it: b, f, n, r, t, v, octal and hex digits, or else the next
   * character.
   */
  POSTGRES,
  /** As MySQL's LOAD DATA reads it: 0, b, n, r, t, Z, or else the next character. */
  MYSQL,
  /** As in a Hive table with ESCAPED BY: n, r, or else the next character. */
  HIVE;

  boolean takesAnyCharacter() {
    return this != SPECIALS && this != IN_QUOTES;
  }

  /** Appends what the sequence after an escape character stands for, and returns where it ends. */
  int resolve(byte[] bytes, int from, int to, ByteSink meant) {
    if (this == POSTGRES) {
      boolean hex = bytes[from] == 'x';
      int radix = hex ? 16 : 8;
      int first = hex ? from + 1 : from;
      int at = first;
      int value = 0;
      for (; at < Math.min(to, from + 3) && Character.digit(bytes[at], radix) >= 0; at++) {
        value = value * radix + Character.digit(bytes[at], radix);
      }
      if (at > first) {
        meant.put(value);
        return at;
      }
    }
    // Each letter is followed by its meaning.
    String pairs =
        switch (this) {
          case SPECIALS, IN_QUOTES -> "";
          case POSTGRES -> "b\bf\fn\nr\rt\tv\13";
          case MYSQL -> "0\0b\bn\nr\rt\tZ\32";
          case HIVE -> "n\nr\r";
        };
    int found = pairs.indexOf(bytes[from]);
    meant.put(found % 2 == 0 ? pairs.charAt(found + 1) : bytes[from]);
    return from + 1;
  }
}
