package dev.inlay.input.internal.lines;

import dev.inlay.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fields that are found by position: all of a fixed width, or some ending at delimiters.
 *
 * @param slots the fields in order
 * @param recordLength the characters in a record that has no line end, or 0
 * @param mixed whether the slots follow each other and make up the whole record
 */
public record Layout(List<Slot> slots, int recordLength, boolean mixed) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9}))?");
  private static final Pattern ITEM =
      Pattern.compile("\\G\\s*(?:([1-9]\\d{0,8})|'([^']+)'|\"([^\"]+)\"|(\\*))\\s*(?:,|$)");

  /**
   * One field.
   *
   * @param first its first character; in a mixed record, 0
   * @param width its characters; 0 if it ends at the delimiter or with the record
   * @param delimiter what ends it, or empty
   */
  public record Slot(int first, int width, String delimiter) {}

  /** Reads inclusive character positions such as {@code 0-3,4-5}. */
  public static Layout ofPositions(String positions, int recordLength) {
    List<Slot> slots = new ArrayList<>();
    for (String item : positions.split(",", -1)) {
      Matcher range = RANGE.matcher(item.strip());
      int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
      int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first < 0 || last < first) {
        throw new UsageException(
            "TextInputBuilder.positions() takes each field's first and last character from 0, such as 0-3,4-5, not \""
                + item
                + "\".");
      }
      if (recordLength > 0 && last >= recordLength) {
        throw new UsageException(
            "TextInputBuilder.positions() "
                + item
                + " lies outside TextInputBuilder.recordLength() "
                + recordLength
                + "; positions count from 0.");
      }
      slots.add(new Slot(first, last - first + 1, ""));
    }
    return new Layout(slots, recordLength, false);
  }

  /** Reads widths, quoted delimiters and a last star for the rest, such as {@code 4,';',2,*}. */
  public static Layout ofMixed(String layout, int recordLength) {
    List<Slot> slots = new ArrayList<>();
    Matcher item = ITEM.matcher(layout);
    int end = 0;
    boolean rest = false;
    while (!rest && item.find()) {
      String delimiter =
          item.group(2) != null ? item.group(2) : Objects.requireNonNullElse(item.group(3), "");
      slots.add(
          new Slot(0, item.group(1) == null ? 0 : Integer.parseInt(item.group(1)), delimiter));
      rest = item.group(4) != null;
      end = item.end();
    }
    if (slots.isEmpty() || end < layout.length()) {
      throw new UsageException(
          "TextInputBuilder.layout() takes widths, quoted delimiters and a last * for the rest, such as 4,';',2,*, not "
              + layout);
    }
    return new Layout(slots, recordLength, true);
  }

  /** Takes whether some field will be read as it is stored, and so may not be text. */
  public Tokenizer tokenizer(Lines lines, boolean hasStoredBytes) {
    return new LayoutTokenizer(this, lines, hasStoredBytes);
  }
}
