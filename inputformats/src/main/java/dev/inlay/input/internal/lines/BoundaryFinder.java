package dev.inlay.input.internal.lines;

import java.io.IOException;

/**
 * Finds the first record that starts at or after a position, without reading all that precedes it.
 *
 * <p>Just after a line end, a tokenizer is either at the start of a record or inside quotes. This
 * takes a line end a little before the position and reads on from each of those states. If all that
 * are possible reach the same record, that is the answer, even among bad records. If not, it starts
 * again from further back, and in the end from the file's first record.
 *
 * <p>One step is a guess: a quote that is nowhere near is taken not to be open. {@link PartScanner}
 * checks the outcome.
 */
final class BoundaryFinder {
  /** Stands for the position of the first record, where that is out of reach. */
  static final long UNKNOWN = -1;

  private static final int FIRST_STEP_BACK = 512;
  private static final int STEP_FACTOR = 8;
  private static final long IMPOSSIBLE = -1;

  /** How hard to try. */
  enum Effort {
    SAMPLE(8 << 10, 32 << 10),
    READ(256 << 10, Long.MAX_VALUE),
    PROVE(Integer.MAX_VALUE, Long.MAX_VALUE);

    private final int ahead;
    private final long back;

    Effort(int ahead, long back) {
      this.ahead = ahead;
      this.back = back;
    }
  }

  private final RecordScanner scanner;
  private final long firstRecord;
  private final int width;
  private final Effort effort;
  private final int maxRecordSize;
  private boolean proven = true;

  /** Takes the number of fields that a good record has. */
  BoundaryFinder(RecordScanner scanner, long firstRecord, int width, Effort effort) {
    this.scanner = scanner;
    this.firstRecord = firstRecord;
    this.width = width;
    this.effort = effort;
    this.maxRecordSize = scanner.tokenizer().lines.maxRecordSize();
  }

  /** Whether the answer took no guess. */
  boolean proven() {
    return proven;
  }

  long find(long position) throws IOException {
    if (scanner.tokenizer().recordLength() > 0) {
      return findByLength(position);
    }
    for (long back = FIRST_STEP_BACK; ; back *= STEP_FACTOR) {
      long from = Math.max(0, position - back);
      if (from <= firstRecord) {
        return walk(firstRecord, position);
      }
      boolean lastTry = from == 0 || back >= effort.back;
      scanner.seek(from);
      if (scanner.skipToLineStart(position)) {
        long agreed = agree(scanner.position(), position, lastTry);
        if (agreed != IMPOSSIBLE) {
          return agreed;
        }
      }
      if (lastTry) {
        proven = false;
        scanner.seek(from);
        return scanner.skipToLineStart(position + maxRecordSize)
            ? walk(scanner.position(), position)
            : RecordScanner.END;
      }
    }
  }

  private long agree(long lineStart, long position, boolean mustChoose) throws IOException {
    boolean looksRight = looksLikeRecord(lineStart);
    long answer = tryWalk(lineStart, position);
    for (byte quote : scanner.tokenizer().quotes()) {
      long other = insideQuotes(quote, lineStart, position, looksRight);
      if (other != IMPOSSIBLE && answer != IMPOSSIBLE && other != answer) {
        if (!mustChoose) {
          return IMPOSSIBLE;
        }
        proven = false;
        answer = looksRight ? answer : other;
      } else if (other != IMPOSSIBLE) {
        answer = other;
      }
    }
    return answer;
  }

  private long insideQuotes(byte quote, long lineStart, long position, boolean unlikely)
      throws IOException {
    int ahead = unlikely || effort == Effort.SAMPLE ? effort.ahead : maxRecordSize;
    long horizon = position + Math.min(ahead, maxRecordSize);
    scanner.seek(lineStart);
    if (scanner.find(quote, horizon) >= horizon) {
      proven &= ahead >= maxRecordSize || scanner.nextStart() == RecordScanner.END;
      return IMPOSSIBLE;
    }
    try {
      scanner.seek(lineStart);
      return scanner.readInsideQuotes(quote) ? walk(scanner.position(), position) : IMPOSSIBLE;
    } catch (RecordTooLongException e) {
      return IMPOSSIBLE;
    }
  }

  private boolean looksLikeRecord(long lineStart) throws IOException {
    try {
      scanner.seek(lineStart);
      Fields fields = scanner.fields();
      return !scanner.next()
          || fields.isBlankLine()
          || (fields.count == width && fields.fault == Fields.Fault.NONE);
    } catch (RecordTooLongException e) {
      return false;
    }
  }

  private long tryWalk(long from, long position) throws IOException {
    try {
      return walk(from, position);
    } catch (RecordTooLongException e) {
      return IMPOSSIBLE;
    }
  }

  private long walk(long from, long position) throws IOException {
    scanner.seek(from);
    long start = scanner.nextStart();
    while (start < position) {
      scanner.read();
      start = scanner.nextStart();
    }
    return start;
  }

  /** Records without ends lie at multiples of their length, as long as a character is a byte. */
  private long findByLength(long position) throws IOException {
    boolean exact = scanner.tokenizer().lines.encoding().countsBytes();
    long distance = Math.max(0, position - firstRecord);
    if (!exact && (effort == Effort.PROVE || distance <= effort.ahead)) {
      return walk(firstRecord, position);
    }
    proven = exact;
    int length = scanner.tokenizer().recordLength();
    return walk(firstRecord + distance / length * length, position);
  }
}
