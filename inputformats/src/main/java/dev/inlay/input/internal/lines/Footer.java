package dev.inlay.input.internal.lines;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.compression.BulkInputStream;
import dev.inlay.internal.conf.ByteSizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Hides the last lines of a file. Blank lines and padding after them do not count. */
final class Footer {
  /** The most that is looked at, or held back. */
  private static final int LONGEST = 256 << 10;

  private final Tokenizer tokenizer;
  private final Lines lines;

  Footer(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
    lines = tokenizer.lines;
  }

  /** For an input of this length in which going back is cheap. */
  ByteInput hideIn(ByteInput input, long length) {
    long tail = Math.max(0, length - LONGEST);
    return new ByteInput() {
      private long end = -1;

      @Override
      public int read(long position, byte[] into, int offset, int count) throws IOException {
        if (end < 0 && position + count > tail) {
          byte[] bytes = new byte[LONGEST + Words.SLACK];
          int size = (int) (length - tail);
          for (int at = 0; at < size; ) {
            at += input.read(tail + at, bytes, at, size - at);
          }
          end = tail + start(bytes, 0, size, tail);
        }
        long left = end < 0 ? count : end - position;
        return left <= 0 ? -1 : input.read(position, into, offset, (int) Math.min(count, left));
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }

  /** For a stream, whose end shows only when it is reached. */
  InputStream hideIn(InputStream in) {
    return new BulkInputStream() {
      private final byte[] held = new byte[2 * LONGEST + Words.SLACK];
      private long base;
      private int at;
      private int free;
      private int size;
      private boolean ended;

      @Override
      protected int readSome(byte[] into, int offset, int count) throws IOException {
        if (at == free && !ended) {
          System.arraycopy(held, at, held, 0, size - at);
          base += at;
          size -= at;
          at = 0;
          size += in.readNBytes(held, size, 2 * LONGEST - size);
          ended = size < 2 * LONGEST;
          int tail = Math.max(0, size - LONGEST);
          free = ended ? start(held, tail, size, base + tail) : tail;
        }
        int given = Math.min(count, free - at);
        System.arraycopy(held, at, into, offset, given);
        at += given;
        return given == 0 ? -1 : given;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  /**
   * Where the footer starts in the last bytes of a file, given the position of the first of them.
   */
  private int start(byte[] bytes, int from, int to, long position) throws DataException {
    long start =
        tokenizer.recordLength() > 0
            ? startByLength(bytes, from, to, position)
            : startOfLines(bytes, from, to);
    if (start <= from && position > 0) {
      throw new DataException(
          "TextInputBuilder.skipFooter() skips at most " + ByteSizes.format(LONGEST) + ".");
    }
    return (int) Math.max(from, start);
  }

  private int startOfLines(byte[] bytes, int from, int to) {
    List<Integer> starts = new ArrayList<>();
    Fields line = new Fields();
    int filled = 0;
    for (int at = from; at < to; ) {
      int end = lines.findEnd(bytes, at, to);
      starts.add(at);
      line.clear(bytes);
      line.add(at, end, 0);
      filled = line.isBlankLine() ? filled : starts.size();
      at = end + lines.endLength(bytes, end, to);
    }
    return filled < lines.footer ? from : starts.get(filled - lines.footer);
  }

  private long startByLength(byte[] bytes, int from, int to, long position) {
    long characters = (long) lines.footer * tokenizer.recordLength();
    int at = to;
    if (lines.encoding().countsBytes()) {
      // A trailer may be shorter than a record, and then counts as one.
      int rest = (int) ((position + to - from) % tokenizer.recordLength());
      int first = Math.max(from, to - rest);
      boolean isBlank = lines.encoding().decode(bytes, first, to).chars().allMatch(c -> c <= ' ');
      return first - characters + (isBlank ? 0 : tokenizer.recordLength());
    }
    while (at > from && (bytes[at - 1] == '\n' || bytes[at - 1] == '\r')) {
      at--;
    }
    for (; at > from && characters > 0; at--) {
      characters -= (bytes[at - 1] & 0xC0) == 0x80 ? 0 : 1;
    }
    return at;
  }
}
