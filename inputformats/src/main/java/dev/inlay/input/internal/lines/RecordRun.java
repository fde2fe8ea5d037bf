package dev.inlay.input.internal.lines;

import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;

/**
 * Where the fields of many records lie in a buffer. The run ends before any record that has another
 * number of fields, is odd or is unfinished. Reused.
 *
 * <p>A <em>cell</em> is one of the {@link Slices}, with a field's flags in its length's top bits.
 */
public final class RecordRun {
  /** A run takes at most this much of the buffer, so that it stays in the processor's cache. */
  static final int MOST_BYTES = 256 << 10;

  private static final int MOST_CELLS = 1 << 15;
  private static final int FLAG_SHIFT = 24;
  private static final long AFTER_RETURN = Words.repeat('\r' + 1);
  private static final long LOW_BITS = ~Words.HIGH_BITS;
  private static final long TO_HIGH_BIT_AFTER_RETURN = Words.repeat(0x80 - '\r' - 1);

  /** Multiplying by this gathers the high bit of each byte in the top byte. */
  private static final long GATHER_HIGH_BITS = 0x0002_0408_1020_4081L;

  private final int width;
  private final byte[] header;
  private final byte headerStart;
  private final int mostRecords;
  private final long[] cells;
  private final int[] ends;

  /** Each quoted cell's number, with its flags. */
  private final int[] quoted;

  private final Fields oneField = new Fields();
  private byte[] bytes = {};
  private int quotedCount;
  private boolean ascii;
  private boolean breaksLine;

  /** For records of so many fields, in a file with this header or an empty one. */
  public RecordRun(int width, byte[] header) {
    this.header = header;
    headerStart = header.length == 0 ? 0 : header[0];
    this.width = width;
    mostRecords = Math.max(1, MOST_CELLS / width);
    cells = new long[mostRecords * width];
    quoted = new int[cells.length];
    ends = new int[mostRecords];
  }

  public byte[] bytes() {
    return bytes;
  }

  public long cell(int record, int field) {
    return cells[record * width + field];
  }

  public static int start(long cell) {
    return Slices.offset(cell);
  }

  public static int length(long cell) {
    return (int) cell & ((1 << FLAG_SHIFT) - 1);
  }

  /** Whether a field is neither quoted nor has anything in it. */
  public static boolean isEmpty(long cell) {
    return (int) cell == 0;
  }

  /** Whether a field's bytes are its text: ASCII, with nothing escaped. */
  public boolean isPlainText(long cell) {
    return (cell & Fields.ESCAPED << FLAG_SHIFT) == 0
        && (ascii || Words.isAscii(bytes, start(cell), start(cell) + length(cell)));
  }

  /** A cell as the field 0 of a record, which is good until the next call. */
  public Fields asField(long cell) {
    oneField.clear(bytes);
    oneField.add(start(cell), start(cell) + length(cell), (int) cell >> FLAG_SHIFT);
    oneField.ascii = ascii;
    return oneField;
  }

  /** Where a record ends, before its line end. */
  int end(int record) {
    return ends[record];
  }

  /**
   * Cuts the records from {@code start} on, as a {@link WordTokenizer} would.
   *
   * @param before no record that starts here or later is taken
   * @return how many there are
   */
  int cut(byte[] source, int start, int limit, int before, int most, WordTokenizer dialect) {
    bytes = source;
    quotedCount = 0;
    int records = findFields(start, limit, before, Math.min(most, mostRecords), dialect);
    for (int i = 0; i < quotedCount; i++) {
      int number = quoted[i] & ((1 << FLAG_SHIFT) - 1);
      int flags = quoted[i] - number;
      cells[number] = Slices.of(start(cells[number]) + 1, (length(cells[number]) - 2) | flags);
    }
    ascii = records > 0 && Words.isAscii(source, start, ends[records - 1]);
    return records;
  }

  /**
   * Finds all bytes of interest among 64 at once. Searching for one field's end after another would
   * wait for each search, and mispredict its length.
   */
  private int findFields(int start, int limit, int before, int most, WordTokenizer dialect) {
    byte[] source = bytes;
    byte separator = dialect.separator;
    long separators = Words.repeat(separator) & LOW_BITS;
    long quotes = Words.repeat(dialect.quote) & LOW_BITS;
    int records = 0;
    int next = 0;
    int lastOfRecord = width - 1;
    int record = start;
    int field = start;
    for (int block = start; block <= limit - Long.SIZE; block += Long.SIZE) {
      for (long marks = marks(source, block, separators, quotes); marks != 0; marks &= marks - 1) {
        int at = block + Long.numberOfTrailingZeros(marks);
        byte found = source[at];
        if (found == separator) {
          if (next == lastOfRecord) {
            return records;
          }
          cells[next++] = Slices.of(field, at - field);
          field = at + 1;
        } else if (found == '\n' || found == '\r') {
          if (at > record) {
            if (next < lastOfRecord
                || record >= before
                || !dialect.isData(source, record, at)
                || needsALook(record, at)) {
              return records;
            }
            cells[next++] = Slices.of(field, at - field);
            ends[records++] = at;
            if (records == most) {
              return records;
            }
            lastOfRecord += width;
          }
          record = at + 1;
          field = record;
        } else if (found == dialect.quote && at == field) {
          int after = skipQuoted(at, limit, next, separator);
          if (after < 0) {
            return records;
          }
          block = after - Long.SIZE;
          break;
        }
      }
    }
    return records;
  }

  /** Whether a record may be where another file was joined on. */
  private boolean needsALook(int start, int end) {
    return RecordScanner.mayBeDebris(bytes[start])
        || (bytes[start] == headerStart
            && end - start == header.length
            && Words.matches(bytes, start, end, header));
  }

  /** A bit for each of 64 bytes that may be a separator, a quote or a line break. */
  private static long marks(byte[] source, int from, long separators, long quotes) {
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long low = Bytes.longLe(source, from + i) & LOW_BITS;
      long none =
          ((low ^ separators) + LOW_BITS)
              & ((low ^ quotes) + LOW_BITS)
              & (low + TO_HIGH_BIT_AFTER_RETURN);
      marks |= (((~none & Words.HIGH_BITS) * GATHER_HIGH_BITS) >>> (Long.SIZE - Byte.SIZE)) << i;
    }
    return marks;
  }

  /**
   * Notes a quoted cell and returns where it ends; -1 unless its field ends there too, or if it may
   * hold records.
   */
  private int skipQuoted(int open, int limit, int cell, byte separator) {
    int flags = Fields.QUOTED;
    breaksLine = false;
    int after = findQuote(open + 1, limit, bytes[open]) + 1;
    while (after < limit && bytes[after] == bytes[open]) {
      flags |= Fields.ESCAPED;
      after = findQuote(after + 1, limit, bytes[open]) + 1;
    }
    if (after >= limit
        || (bytes[after] != separator && bytes[after] != '\n' && bytes[after] != '\r')) {
      return -1;
    }
    if (breaksLine && StrayQuotes.count(bytes, open, after, new byte[] {separator}) >= width - 1) {
      return -1;
    }
    quoted[quotedCount++] = cell | flags << FLAG_SHIFT;
    return after;
  }

  /** Also notes a line break on the way, or another control character. */
  private int findQuote(int from, int limit, byte quote) {
    long quotes = Words.repeat(quote);
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Bytes.longLe(bytes, at);
      long found = Words.firstEqual(word, quotes);
      long controls = (word - AFTER_RETURN) & ~word & Words.HIGH_BITS;
      breaksLine |= (controls & (found - 1) & ~found) != 0;
      if (found != 0) {
        return Math.min(limit, at + Words.index(found));
      }
    }
    return limit;
  }
}
