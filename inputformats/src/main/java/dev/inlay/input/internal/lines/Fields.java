package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;
import java.util.Arrays;

/** Where the fields of one record lie in a buffer. Reused for every record. */
public final class Fields {
  /** Fields past this many are counted and not kept, which bounds the memory. */
  public static final int MOST = 100_000;

  static final byte QUOTED = 1;

  /** The field holds doubled quotes or escape characters. */
  static final byte ESCAPED = 2;

  /** The record ends before the field. */
  private static final byte ABSENT = 4;

  /** What is wrong with a record's form. */
  public enum Fault {
    NONE,
    /** The record is taken to end with the line on which the quote opened. */
    UNCLOSED_QUOTE,
    TEXT_AFTER_QUOTE,
    /** The record ends before its layout does. */
    CUT_SHORT,
    /** The record goes on after its layout ends. */
    TOO_LONG
  }

  byte[] bytes = {};
  int[] starts = new int[32];
  int[] ends = new int[32];
  byte[] flags = new byte[32];

  /** Where fixed-width fields lie before they are trimmed, if the layout has stored bytes. */
  int[] untrimmed = {};

  int count;

  /** Whether a byte order mark or padding was dropped around the record. */
  boolean hadDebris;

  boolean ascii;
  Fault fault = Fault.NONE;
  int faultField;

  /** Where in the record the fault lies, or the quote that is still open. */
  int faultOffset;

  public byte[] bytes() {
    return bytes;
  }

  /** The number of fields; none for a comment. */
  public int count() {
    return count;
  }

  public int start(int field) {
    return starts[field];
  }

  public int end(int field) {
    return ends[field];
  }

  public boolean isQuoted(int field) {
    return (flags[field] & QUOTED) != 0;
  }

  public boolean isEscaped(int field) {
    return (flags[field] & ESCAPED) != 0;
  }

  public boolean isAbsent(int field) {
    return flags[field] == ABSENT;
  }

  /** Gives a short record this many fields. */
  public void padTo(int width) {
    while (count < width) {
      add(0, 0, ABSENT);
    }
  }

  /** Whether a blank comes before the field's value or quote, be it trimmed or kept. */
  public boolean followsBlank(int field) {
    // opencsv gives values without their quotes.
    int first = Math.max(0, starts[field] - (isQuoted(field) ? 1 : 0));
    return (first > 0 && bytes[first - 1] == ' ') || (first < ends[field] && bytes[first] == ' ');
  }

  /** Whether a field has blanks and then a double quote, which therefore did not open it. */
  public boolean hasQuoteAfterBlanks() {
    for (int field = 0; field < Math.min(count, MOST); field++) {
      int at = starts[field];
      while (at < ends[field] && Words.isBlank(bytes[at])) {
        at++;
      }
      if (at > starts[field] && at < ends[field] && bytes[at] == '"' && !isQuoted(field)) {
        return true;
      }
    }
    return false;
  }

  /** True only if the whole record is ASCII. */
  public boolean isAscii() {
    return ascii;
  }

  public Fault fault() {
    return fault;
  }

  /** The field at fault, from 0. */
  public int faultField() {
    return faultField;
  }

  /** Whether this is a comment, or a line with nothing but blanks or an end-of-file mark. */
  public boolean isBlankLine() {
    if (count != 1 || isQuoted(0) || fault != Fault.NONE) {
      return count == 0;
    }
    for (int at = starts[0]; at < ends[0]; at++) {
      if (" \t\r\n\032\0".indexOf(bytes[at]) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether there are several fields, all of them bare and empty. */
  public boolean hasOnlySeparators() {
    for (int field = 0; field < Math.min(count, MOST); field++) {
      if (ends[field] > starts[field] || isQuoted(field)) {
        return false;
      }
    }
    return count > 1;
  }

  void clear(byte[] source) {
    bytes = source;
    count = 0;
    ascii = false;
    fault = Fault.NONE;
    faultOffset = 0;
  }

  void add(int start, int end, int flag) {
    if (count <= MOST) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
        flags = Arrays.copyOf(flags, 2 * count);
      }
      starts[count] = start;
      ends[count] = end;
      flags[count] = (byte) flag;
    }
    count++;
  }

  /** Blames the field that is added next. An unclosed quote explains any other fault. */
  void fail(Fault found, int offset) {
    if (fault == Fault.NONE || found == Fault.UNCLOSED_QUOTE) {
      fault = found;
      faultField = count;
      faultOffset = offset;
    }
  }
}
