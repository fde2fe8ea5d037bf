package dev.inlay.input.text.internal.head;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the start of one file says about the rest.
 *
 * @param separator empty for fixed width
 * @param spaced whether the header shows that blanks around fields are only for the eye
 * @param names one for each field, made up where the file has none; none if it has no record
 * @param paddedWidth the most fields in a record, where lines end in separators
 * @param dataStart the position after the header
 * @param title the first of the lines that were taken for a title, or empty
 * @param text the header as it is written, or empty
 */
public record Head(
    String separator,
    boolean spaced,
    List<String> names,
    int paddedWidth,
    long dataStart,
    String title,
    String text) {
  public int width() {
    return names.size();
  }

  /**
   * Whether a record is this title, a {@code sep=} line, or these names in any order, case and
   * quotes.
   */
  public boolean isEchoedBy(String record) {
    if (separator.isEmpty()
        || width() < 2
        || record.length() > Math.max(text.length(), title.length()) + 4 * width()) {
      return false;
    }
    List<String> cells =
        Stream.of(record.replace("\"", "").split(Pattern.quote(separator)))
            .map(String::strip)
            .toList();
    Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    own.addAll(cells);
    return cells.size() == 1
        ? own.contains("sep=") || (!title.isEmpty() && own.contains(title))
        : own.size() == width()
            && own.containsAll(names)
            // Single letters and digits come in another order by chance.
            && (cells.get(0).equalsIgnoreCase(names.get(0)) || cells.get(0).length() > 1);
  }
}
