package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;

/** Tells a quoted field with line breaks from records that two stray quotes have swallowed. */
public final class StrayQuotes {
  private StrayQuotes() {}

  /** Whether the lines of some field, with the fields around it, would make records of a width. */
  public static boolean haveSwallowedRecords(Fields fields, Tokenizer tokenizer, int width) {
    byte[] separator = tokenizer.separator();
    for (int field = 0;
        field < Math.min(fields.count, Fields.MOST) && width > 1 && separator.length > 0;
        field++) {
      if (fields.isQuoted(field)
          && looksLikeRecords(fields, field, tokenizer.lines, separator, width)) {
        return true;
      }
    }
    return false;
  }

  private static boolean looksLikeRecords(
      Fields fields, int field, Lines lines, byte[] separator, int width) {
    byte[] bytes = fields.bytes;
    int to = fields.ends[field];
    int end = lines.findEnd(bytes, fields.starts[field], to);
    if (end == to || field + 1 + count(bytes, fields.starts[field], end, separator) != width) {
      return false;
    }
    // Prose has most separators by chance, so then the lines between have to agree.
    boolean commonInProse = separator[0] != '\t' && separator[0] != '|';
    int moreLikeRecords = 0;
    while (true) {
      int from = end + lines.endLength(bytes, end, to);
      end = lines.findEnd(bytes, from, to);
      int separators = count(bytes, from, end, separator);
      if (end == to) {
        return separators + fields.count - field == width
            && (moreLikeRecords >= 0 || !commonInProse);
      }
      moreLikeRecords += separators == width - 1 ? 1 : end > from ? -1 : 0;
    }
  }

  static int count(byte[] bytes, int from, int to, byte[] separator) {
    int count = 0;
    for (int at = Words.find(bytes, from, to, separator[0]);
        at < to;
        at = Words.find(bytes, at + 1, to, separator[0])) {
      count += Words.matches(bytes, at, to, separator) ? 1 : 0;
    }
    return count;
  }
}
