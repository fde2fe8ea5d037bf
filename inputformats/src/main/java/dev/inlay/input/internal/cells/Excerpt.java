package dev.inlay.input.internal.cells;

/** A value as a message shows it: in quotes, short, and on one line. */
public final class Excerpt {
  private static final int LONGEST = 80;

  private Excerpt() {}

  public static String of(String value) {
    StringBuilder shown = new StringBuilder("\"");
    value
        .codePoints()
        .limit(LONGEST)
        .forEach(
            character ->
                shown.append(
                    Character.isISOControl(character)
                        ? "\\u%04x".formatted(character)
                        : Character.toString(character)));
    return shown + (value.codePointCount(0, value.length()) > LONGEST ? "...\"" : "\"");
  }
}
