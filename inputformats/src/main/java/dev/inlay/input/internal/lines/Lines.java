package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import java.nio.charset.Charset;

/** What all text has, however its fields are cut: a charset, record ends and comments. */
public final class Lines {
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final long RETURNS = Words.repeat('\r');
  private static final long ABOVE_LINE_ENDS = Words.repeat('\r' + 1);
  private static final int STRIDE = 4 * Long.BYTES;

  private final Encoding encoding;
  private final String recordSeparator;
  private final String commentPrefix;
  private final byte[] end;
  private final byte[] comment;
  private final int maxRecordSize;
  private final int lookahead;

  /** How many lines at the end of a file are not read. */
  final int footer;

  final boolean dropsDebris;

  /**
   * Describes a file's lines.
   *
   * @param recordSeparator what ends a record; empty for any of LF, CRLF and CR
   * @param commentPrefix what a comment line starts with; empty if there are none
   */
  public Lines(Charset charset, String recordSeparator, String commentPrefix, int maxRecordSize) {
    this(new Encoding(charset), recordSeparator, commentPrefix, maxRecordSize, 0, false);
  }

  private Lines(
      Encoding encoding,
      String recordSeparator,
      String commentPrefix,
      int maxRecordSize,
      int footer,
      boolean dropsDebris) {
    this.encoding = encoding;
    this.footer = footer;
    this.dropsDebris = dropsDebris;
    this.recordSeparator = recordSeparator;
    this.commentPrefix = commentPrefix;
    this.end = encode(recordSeparator);
    this.comment = encode(commentPrefix);
    this.maxRecordSize = maxRecordSize;
    this.lookahead = Math.max("\r\r\n".length(), Math.max(end.length, comment.length));
  }

  public Lines withCharset(Charset charset) {
    return withEncoding(new Encoding(charset));
  }

  public Lines withEncoding(Encoding other) {
    return new Lines(other, recordSeparator, commentPrefix, maxRecordSize, footer, dropsDebris);
  }

  public Lines withFooter(int lines) {
    return new Lines(encoding, recordSeparator, commentPrefix, maxRecordSize, lines, dropsDebris);
  }

  /**
   * The same without what joined files have between their records: byte order marks, and padding of
   * NUL or Control-Z.
   */
  public Lines droppingDebris() {
    return new Lines(encoding, recordSeparator, commentPrefix, maxRecordSize, footer, true);
  }

  public Encoding encoding() {
    return encoding;
  }

  public int maxRecordSize() {
    return maxRecordSize;
  }

  public boolean endAtLineBreaks() {
    return end.length == 0;
  }

  byte[] encode(String text) {
    return encoding.encode(text);
  }

  /** The most bytes that it takes to recognise a record's end or a comment. */
  int lookahead() {
    return lookahead;
  }

  byte[] firstBytesOfEnds() {
    return end.length > 0 ? new byte[] {end[0]} : new byte[] {'\n', '\r'};
  }

  boolean isComment(byte[] bytes, int at, int limit) {
    return comment.length > 0 && Words.matches(bytes, at, limit, comment);
  }

  /** The length of the record end that starts here, or 0. */
  int endLength(byte[] bytes, int at, int limit) {
    if (end.length > 0) {
      return Words.matches(bytes, at, limit, end) ? end.length : 0;
    }
    if (at >= limit || bytes[at] > '\r') {
      return 0;
    }
    if (bytes[at] != '\r') {
      return bytes[at] == '\n' ? 1 : 0;
    }
    // CRLF that went through a Windows text stream again has two returns.
    int feed = at + 1 < limit && bytes[at + 1] == '\r' ? at + 2 : at + 1;
    return feed < limit && bytes[feed] == '\n' ? feed + 1 - at : 1;
  }

  /** Where the next record end starts, whatever the quotes; or {@code limit}. */
  int findEnd(byte[] bytes, int from, int limit) {
    if (end.length > 0) {
      int at = Words.find(bytes, from, limit, end[0]);
      while (at < limit && !Words.matches(bytes, at, limit, end)) {
        at = Words.find(bytes, at + 1, limit, end[0]);
      }
      return at;
    }
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Bytes.longLe(bytes, at);
      long found = Words.firstEqual(word, LINE_FEEDS) | Words.firstEqual(word, RETURNS);
      if (found != 0) {
        return Math.min(limit, at + Words.index(found));
      }
    }
    return limit;
  }

  /** Passes some ASCII in which no line ends, in long strides. */
  int skipPlain(byte[] bytes, int from, int limit) {
    int at = from;
    while (end.length == 0 && limit - at >= STRIDE) {
      long marks = 0;
      for (int word = 0; word < STRIDE; word += Long.BYTES) {
        long value = Bytes.longLe(bytes, at + word);
        marks |= (value - ABOVE_LINE_ENDS) | value;
      }
      if ((marks & Words.HIGH_BITS) != 0) {
        break;
      }
      at += STRIDE;
    }
    return at;
  }

  /** Whether the record end here might be the tail of an earlier one, as in {@code |||}. */
  boolean overlapsEarlierEnd(byte[] bytes, int at, int limit) {
    for (int back = 1; back < end.length && back <= at; back++) {
      if (Words.matches(bytes, at - back, limit, end)) {
        return true;
      }
    }
    return false;
  }
}
