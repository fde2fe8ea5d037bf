package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.Words;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/** Reads one record after another from any position that is known to start one. */
public final class RecordScanner implements Closeable {
  /** The position of the record after the last. */
  public static final long END = Long.MAX_VALUE;

  /** Room past the size limit for a tokenizer to see what ends a record. */
  private static final int MARGIN = 1024;

  private static final byte CONTROL_Z = 0x1A;

  private static final int HUGE_LINE = 128 << 10;

  private final Window window;
  private final Fields fields = new Fields();
  private Tokenizer tokenizer;
  private Lines lines;
  private boolean endsAtLineBreaks;
  private int start;
  private int at;

  RecordScanner(ByteInput input, Tokenizer tokenizer) {
    this.window = new Window(input);
    this.tokenizer = tokenizer;
    this.lines = tokenizer.lines;
    use(tokenizer);
  }

  /** Scans text that is in memory. */
  public static RecordScanner of(byte[] text, Tokenizer tokenizer) throws IOException {
    return new RecordScanner(new StreamInput(() -> new ByteArrayInputStream(text)), tokenizer);
  }

  public Tokenizer tokenizer() {
    return tokenizer;
  }

  public void use(Tokenizer other) {
    tokenizer = other;
    lines = other.lines;
    endsAtLineBreaks = lines.endAtLineBreaks() && other.recordLength() == 0;
  }

  /** The fields of the latest record. */
  public Fields fields() {
    return fields;
  }

  public long position() {
    return window.base + at;
  }

  /** How much of the stored file has been read. */
  long storedPosition() {
    return window.storedBefore(at);
  }

  public void seek(long position) {
    at = window.seek(position);
    start = at;
  }

  /** Moves past these bytes if they come next. */
  public boolean skip(byte[] expected) throws IOException {
    require(expected.length);
    boolean found = Words.matches(window.bytes, at, window.limit, expected);
    at += found ? expected.length : 0;
    return found;
  }

  /** Moves past one record end if it comes next. */
  public boolean skipLineEnd() throws IOException {
    require(lines.lookahead());
    int length = tokenizer.recordLength() > 0 ? 0 : lines.endLength(window.bytes, at, window.limit);
    at += length;
    return length > 0;
  }

  /** Moves past one line, even an empty one, whatever its quotes. False at the end. */
  public boolean skipLine() throws IOException {
    require(lines.lookahead());
    if (at == window.limit) {
      return false;
    }
    cut(tokenizer.recordLength() == 0);
    skipLineEnd();
    return true;
  }

  /** Moves to the start of the next record or comment, and returns it; or {@link #END}. */
  public long nextStart() throws IOException {
    byte[] bytes = window.bytes;
    if (endsAtLineBreaks
        && window.limit - at > lines.lookahead() + 1
        && bytes[at] == '\n'
        && (bytes[at + 1] & 0xFF) > '\r') {
      at++;
      return position();
    }
    boolean skipped = true;
    while (skipped) {
      skipped = skipLineEnd();
    }
    return at == window.limit ? END : position();
  }

  /** Reads the record at {@link #nextStart}. A comment is a record without fields. */
  public void read() throws IOException {
    boolean hadDebris = lines.dropsDebris && mayBeDebris(window.bytes[at]) && skipDebris();
    cut(lines.isComment(window.bytes, at, window.limit));
    if (lines.dropsDebris && window.last && at == window.limit) {
      hadDebris |= cutBeforePadding();
    }
    fields.hadDebris = hadDebris;
  }

  static boolean mayBeDebris(byte first) {
    return isPadding(first) || first == TextFile.UTF_8_MARK[0];
  }

  /** Where some text ends without the padding at its end. */
  public static int dropPadding(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isPadding(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** What fills a block up, or marked a file's end in DOS. */
  private static boolean isPadding(byte character) {
    return character == 0 || character == CONTROL_Z;
  }

  private boolean skipDebris() throws IOException {
    long from = position();
    require(2);
    // One NUL before text is likelier a value's than a block's.
    if (window.bytes[at] == 0 && at + 1 < window.limit && (window.bytes[at + 1] & 0xFF) >= ' ') {
      return false;
    }
    while (at < window.limit && isPadding(window.bytes[at])) {
      at++;
      require(1);
    }
    TextFile.skipByteOrderMark(this);
    require(lines.lookahead());
    return position() > from;
  }

  /** Padding may follow the last record with no line end between them. */
  private boolean cutBeforePadding() {
    int end = dropPadding(window.bytes, start, at);
    if (end < at && fields.count > 0) {
      tokenizer.cut(window.bytes, start, end, true, fields);
    }
    return end < at;
  }

  /** Reads an empty line as a record of one field, if one comes next. */
  boolean readEmptyLine(boolean atLineStart) throws IOException {
    if (!atLineStart && !skipLineEnd()) {
      return false;
    }
    require(lines.lookahead());
    if (lines.endLength(window.bytes, at, window.limit) == 0) {
      return false;
    }
    start = at;
    fields.clear(window.bytes);
    fields.add(at, at, 0);
    fields.hadDebris = false;
    return true;
  }

  /** Whether the latest record is these bytes. */
  boolean recordIs(byte[] text) {
    return at - start == text.length && Words.matches(window.bytes, start, at, text);
  }

  /** Reads the next record or comment, if there is one. */
  public boolean next() throws IOException {
    if (nextStart() == END) {
      return false;
    }
    read();
    return true;
  }

  /**
   * Cuts up to so many of the records that are in the buffer and start before a position, without
   * moving past them. It does so only in the common dialects.
   */
  int peek(RecordRun run, long before, int most) {
    if (!(tokenizer instanceof WordTokenizer common)) {
      return 0;
    }
    int limit = at + Math.min(window.limit - at, RecordRun.MOST_BYTES);
    return run.cut(
        window.bytes, at, limit, (int) Math.min(limit, before - window.base), most, common);
  }

  /** Moves past so many of those. */
  void skip(RecordRun run, int records) {
    skipTo(run.end(records - 1));
  }

  /**
   * Text that is in the buffer, with slack after it, for a reader that finds the line ends itself.
   *
   * @param from where the latest record ends
   * @param startsBefore a line that starts here or later is not to be read
   * @param longest the most bytes of a line
   */
  @SuppressWarnings("ArrayRecordComponent") // It is lent, and never compared.
  public record Ahead(byte[] bytes, int from, int limit, int startsBefore, int longest) {}

  Ahead ahead(long before) {
    int limit = at + Math.min(window.limit - at, RecordRun.MOST_BYTES);
    return new Ahead(
        window.bytes,
        at,
        limit,
        (int) Math.max(0, Math.min(limit, before - window.base)),
        lines.maxRecordSize());
  }

  /** Moves to the end of a record that is in the buffer. */
  void skipTo(int end) {
    at = end;
    start = at;
  }

  private void cut(boolean wholeLine) throws IOException {
    int most = lines.maxRecordSize();
    start = at;
    while (true) {
      // The verdict on a record must not depend on how much happens to be in the buffer.
      boolean capped = window.limit - start > most + MARGIN;
      int limit = capped ? start + most + MARGIN : window.limit;
      boolean last = window.last && !capped;
      int end =
          wholeLine
              ? cutLine(limit, last)
              : tokenizer.cut(window.bytes, start, limit, last, fields);
      if (end != Tokenizer.NEEDS_MORE && end - start <= most) {
        at = end;
        return;
      }
      if (capped || end != Tokenizer.NEEDS_MORE) {
        boolean open = fields.fault == Fields.Fault.UNCLOSED_QUOTE;
        throw new RecordTooLongException(open ? faultPosition() : recordPosition(), most, open);
      }
      start = window.extend(start);
      at = start;
    }
  }

  private int cutLine(int limit, boolean last) {
    fields.clear(window.bytes);
    int end = lines.findEnd(window.bytes, start, limit);
    return end < limit || last ? end : Tokenizer.NEEDS_MORE;
  }

  /**
   * Reads on from just after a line end as if that lay inside quotes.
   *
   * @return false if it cannot, because the field would not close as a field has to
   */
  boolean readInsideQuotes(byte quote) throws IOException {
    seek(position() - 1);
    require(1);
    byte original = window.bytes[at];
    window.bytes[at] = quote;
    try {
      cut(false);
    } finally {
      window.bytes[start] = original;
    }
    return fields.fault == Fields.Fault.NONE || fields.faultField > 0;
  }

  /**
   * Moves past the next record end that no escape character could hide, whatever the quotes.
   *
   * @return false if none starts before {@code before}
   */
  boolean skipToLineStart(long before) throws IOException {
    int context = lines.lookahead();
    while (position() < before) {
      require(2 * context + 1);
      int found = lines.findEnd(window.bytes, Math.min(at + context, window.limit), window.limit);
      if (found == window.limit) {
        if (window.last) {
          return false;
        }
        at = window.limit - 2 * context;
      } else if (window.base + found >= before) {
        return false;
      } else if (tokenizer.isEscape(window.bytes[found - 1])
          || lines.overlapsEarlierEnd(window.bytes, found, window.limit)) {
        at = found + 1 - context;
      } else {
        at = found;
        return skipLineEnd();
      }
    }
    return false;
  }

  /** The position of a byte's next occurrence; {@code before} if it lies later; or {@link #END}. */
  long find(byte wanted, long before) throws IOException {
    while (position() < before) {
      require(1);
      if (at == window.limit) {
        return END;
      }
      at = Words.find(window.bytes, at, window.limit, wanted);
      if (at < window.limit) {
        break;
      }
    }
    return Math.min(before, position());
  }

  /** Counts the lines that end between here and a position. */
  long countLines(long before) throws IOException {
    long count = 0;
    int context = lines.lookahead();
    while (position() < before) {
      require(2 * context);
      int found = lines.findEnd(window.bytes, at, window.limit);
      if (at == window.limit
          || (tokenizer.recordLength() == 0 && window.base + found >= before + context)) {
        break;
      } else if (tokenizer.recordLength() > 0) {
        cut(false);
        count++;
      } else if (found == window.limit) {
        at = window.last ? found : found - context;
      } else {
        at = found;
        count += position() < before && skipLineEnd() ? 1 : 0;
      }
    }
    return count;
  }

  /** Whether the next record has no line end for a long way. It does not move past it. */
  public boolean isAtHugeLine() throws IOException {
    if (nextStart() == END) {
      return false;
    }
    int searched = lines.lookahead();
    do {
      searched = Math.min(HUGE_LINE, 2 * searched + MARGIN);
      require(searched);
      if (window.limit - at < searched
          || lines.findEnd(window.bytes, at, at + searched) < at + searched) {
        return false;
      }
    } while (searched < HUGE_LINE);
    return true;
  }

  /** Whether the next few kilobytes are all ASCII. */
  public boolean isAsciiAhead() throws IOException {
    require(64 << 10);
    return Words.isAscii(window.bytes, at, window.limit);
  }

  private void require(int count) throws IOException {
    while (window.limit - at < count && !window.last) {
      int moved = window.extend(at);
      start += moved - at;
      at = moved;
    }
  }

  /** Where the latest record starts. */
  public long recordPosition() {
    return window.base + start;
  }

  /** Where the fault of the latest record lies, or else where the record starts. */
  long faultPosition() {
    return recordPosition() + fields.faultOffset;
  }

  /** The latest record as it is written. */
  public String recordText() {
    return start < 0 || at > window.bytes.length
        ? ""
        : lines.encoding().decode(window.bytes, start, at);
  }

  /** The latest record with its line end, as the tokenizer meets them. Its fields are then gone. */
  byte[] recordBytes() throws IOException {
    byte[] record =
        start < 0 || at > window.bytes.length
            ? new byte[0]
            : Arrays.copyOfRange(window.bytes, start, at);
    require(lines.lookahead());
    int ending = tokenizer.recordLength() > 0 ? 0 : lines.endLength(window.bytes, at, window.limit);
    byte[] whole = Arrays.copyOf(record, record.length + ending);
    System.arraycopy(window.bytes, at, whole, record.length, ending);
    return whole;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
