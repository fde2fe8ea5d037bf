package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;
import dev.inlay.internal.value.Utf8Check;

/** Cuts records by a {@link Layout}, counting characters, and trims every field. */
final class LayoutTokenizer extends Tokenizer {
  private final Layout.Slot[] slots;
  private final byte[][] delimiters;
  private final int recordLength;
  private final boolean mixed;
  private final boolean singleByte;

  private final boolean hasStoredBytes;
  private final boolean showsAscii;
  private final byte blank;

  LayoutTokenizer(Layout layout, Lines lines, boolean hasStoredBytes) {
    super(lines);
    this.hasStoredBytes = hasStoredBytes;
    showsAscii = lines.encoding().showsAscii();
    blank = lines.encode(" ")[0];
    slots = layout.slots().toArray(Layout.Slot[]::new);
    delimiters =
        layout.slots().stream().map(slot -> lines.encode(slot.delimiter())).toArray(byte[][]::new);
    recordLength = layout.recordLength();
    mixed = layout.mixed();
    singleByte = lines.encoding().countsBytes();
  }

  @Override
  int cut(byte[] bytes, int start, int limit, boolean last, Fields fields) {
    fields.clear(bytes);
    int end =
        recordLength == 0 ? lines.findEnd(bytes, start, limit) : endByLength(bytes, start, limit);
    if (end == limit && !last) {
      return NEEDS_MORE;
    }
    boolean cutShort =
        recordLength > 0
            && end == limit
            && advance(bytes, start, end, recordLength - 1, singleByte) == end;
    if (recordLength == 0 || cutShort) {
      fields.add(start, end, 0);
      boolean isBlank =
          fields.isBlankLine()
              || (!showsAscii
                  && lines.encoding().decode(bytes, start, end).chars().allMatch(c -> c <= ' '));
      fields.count = 0;
      if (isBlank) {
        return end;
      }
    }
    fields.ascii = showsAscii && Words.isAscii(bytes, start, end);
    if (hasStoredBytes && fields.untrimmed.length < 2 * slots.length) {
      fields.untrimmed = new int[2 * slots.length];
    }
    if (cutShort) {
      fields.fail(Fields.Fault.CUT_SHORT, 0);
    }
    if (mixed) {
      cutMixed(bytes, start, end, fields);
    } else {
      cutFixed(bytes, start, end, fields);
    }
    return end;
  }

  private int endByLength(byte[] bytes, int start, int limit) {
    int end = advance(bytes, start, limit, recordLength, true);
    return singleByte || Words.isAscii(bytes, start, end)
        ? end
        : advance(bytes, start, limit, recordLength, false);
  }

  /** Editors drop the blanks at the end of a line, so fields past its end are empty. */
  private void cutFixed(byte[] bytes, int start, int end, Fields fields) {
    boolean byBytes = countsBytes(bytes, start, end, fields);
    int character = 0;
    int at = start;
    for (Layout.Slot slot : slots) {
      int from =
          slot.first() >= character
              ? advance(bytes, at, end, slot.first() - character, byBytes)
              : advance(bytes, start, end, slot.first(), byBytes);
      at = advance(bytes, from, end, slot.width(), byBytes);
      character = slot.first() + slot.width();
      addTrimmed(bytes, from, at, fields);
    }
  }

  private boolean countsBytes(byte[] bytes, int start, int end, Fields fields) {
    return singleByte
        || fields.ascii
        || (hasStoredBytes && !Utf8Check.isValid(bytes, start, end - start));
  }

  private void cutMixed(byte[] bytes, int start, int end, Fields fields) {
    boolean byBytes = countsBytes(bytes, start, end, fields);
    int at = start;
    for (int i = 0; i < slots.length; i++) {
      int to =
          slots[i].width() > 0
              ? advance(bytes, at, end, slots[i].width(), byBytes)
              : find(bytes, at, end, delimiters[i]);
      if (to == end && delimiters[i].length > 0 && i < slots.length - 1) {
        fields.fail(Fields.Fault.CUT_SHORT, 0);
      }
      addTrimmed(bytes, at, to, fields);
      at = Math.min(end, to + delimiters[i].length);
    }
    while (at < end && isBlank(bytes[at])) {
      at++;
    }
    if (at < end) {
      fields.fail(Fields.Fault.TOO_LONG, 0);
    }
  }

  private static int find(byte[] bytes, int from, int end, byte[] delimiter) {
    int at = delimiter.length == 0 ? end : from;
    while (at < end && !Words.matches(bytes, at, end, delimiter)) {
      at++;
    }
    return at;
  }

  private static int advance(byte[] bytes, int from, int end, int characters, boolean byBytes) {
    if (byBytes) {
      return from + Math.min(characters, end - from);
    }
    int at = from;
    for (int left = characters; left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && (bytes[at] & 0xC0) == 0x80);
    }
    return at;
  }

  private boolean isBlank(byte character) {
    return character == blank || (showsAscii && character == '\t');
  }

  private void addTrimmed(byte[] bytes, int from, int to, Fields fields) {
    if (hasStoredBytes) {
      fields.untrimmed[2 * fields.count] = from;
      fields.untrimmed[2 * fields.count + 1] = to;
    }
    int start = from;
    int end = to;
    while (start < end && isBlank(bytes[start])) {
      start++;
    }
    while (end > start && isBlank(bytes[end - 1])) {
      end--;
    }
    fields.add(start, end, 0);
  }

  @Override
  public int recordLength() {
    return recordLength;
  }
}
