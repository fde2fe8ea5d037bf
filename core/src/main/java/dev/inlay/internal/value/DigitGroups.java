package dev.inlay.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the marks out of a number such as 1,234,567.5, or 12,34,567.5 as India writes it. Reused.
 */
final class DigitGroups {
  /** Spreadsheets write a blank that does not break, and users type a plain one. */
  private static final List<String> BLANKS = List.of(" ", "\u00a0", "\u202f");

  private final byte[][] marks;
  private final ByteSink plain = new ByteSink();

  DigitGroups(String mark) {
    marks =
        (BLANKS.contains(mark) ? BLANKS : List.of(mark))
            .stream().map(each -> each.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  /** The text without its marks; null if it has none, or they are not where thousands begin. */
  @Nullable ByteSink remove(byte[] text, int from, int to) {
    int digits = text[from] == '-' || text[from] == '+' ? from + 1 : from;
    int at = Ascii.skipDigits(text, digits, to);
    if (at == digits || at - digits > 3 || text[digits] == '0') {
      return null;
    }
    plain.clear();
    plain.put(text, from, at - from);
    int group = 0;
    for (int mark = markAt(text, at, to); mark > 0; mark = markAt(text, at, to)) {
      int end = Ascii.skipDigits(text, at + mark, to);
      group = end - at - mark;
      if (group != 2 && group != 3) {
        return null;
      }
      plain.put(text, at + mark, group);
      at = end;
    }
    plain.put(text, at, to - at);
    return group == 3 ? plain : null;
  }

  private int markAt(byte[] text, int at, int to) {
    for (byte[] mark : marks) {
      if (Words.matches(text, at, to, mark)) {
        return mark.length;
      }
    }
    return 0;
  }
}
