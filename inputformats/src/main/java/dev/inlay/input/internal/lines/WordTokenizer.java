package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;

/**
 * The hot path: one byte between fields, at most one kind of quote, and eight bytes a step. It
 * leaves every record that is wrong, odd, unfinished or wider than any before to the general
 * tokenizer.
 */
final class WordTokenizer extends Tokenizer {
  private static final long AFTER_RETURN = Words.repeat('\r' + 1);
  private static final int NO_BYTE = 256;

  private final DelimitedTokenizer general;
  final byte separator;
  private final long separators;
  final int quote;
  private final long quoteWord;

  WordTokenizer(byte separator, DelimitedTokenizer general) {
    super(general.lines);
    this.general = general;
    this.separator = separator;
    this.separators = Words.repeat(separator);
    this.quote = general.quotes().length == 0 ? NO_BYTE : general.quotes()[0];
    this.quoteWord = Words.repeat(quote);
  }

  @Override
  int cut(byte[] bytes, int start, int limit, boolean last, Fields fields) {
    int end = cutCommon(bytes, start, limit, fields);
    return end >= 0 ? end : general.cut(bytes, start, limit, last, fields);
  }

  private int cutCommon(byte[] bytes, int start, int limit, Fields fields) {
    int[] starts = fields.starts;
    int[] ends = fields.ends;
    byte[] flags = fields.flags;
    long seen = 0;
    int at = start;
    for (int field = 0; field < starts.length; field++) {
      long word = Bytes.longLe(bytes, at);
      if ((byte) word == quote) {
        starts[field] = at + 1;
        byte flag = Fields.QUOTED;
        at++;
        while (at < limit) {
          word = Bytes.longLe(bytes, at);
          seen |= word;
          long found = Words.firstEqual(word, quoteWord);
          if (found == 0) {
            at += Long.BYTES;
          } else {
            at += Words.index(found) + 1;
            if (bytes[at] != quote) {
              break;
            }
            flag = Fields.QUOTED | Fields.ESCAPED;
            at++;
          }
        }
        ends[field] = at - 1;
        flags[field] = flag;
      } else {
        starts[field] = at;
        long found = stops(word);
        seen |= word;
        while (found == 0 && at < limit) {
          at += Long.BYTES;
          word = Bytes.longLe(bytes, at);
          seen |= word;
          found = stops(word);
        }
        at += Words.index(found);
        ends[field] = at;
        flags[field] = 0;
      }
      if (at >= limit) {
        break;
      }
      byte stop = bytes[at];
      if (stop != separator) {
        if (fields.bytes != bytes || fields.fault != Fields.Fault.NONE) {
          fields.clear(bytes);
        }
        fields.count = field + 1;
        fields.ascii = (seen & Words.HIGH_BITS) == 0;
        return stop == '\n' || stop == '\r' ? at : NEEDS_MORE;
      }
      at++;
    }
    return NEEDS_MORE;
  }

  /** Whether a record is neither a comment nor too long. */
  boolean isData(byte[] bytes, int start, int end) {
    return end - start <= lines.maxRecordSize() && !lines.isComment(bytes, start, end);
  }

  /** One test finds both line breaks, and with them a few rare control characters. */
  private long stops(long word) {
    return Words.firstEqual(word, separators) | ((word - AFTER_RETURN) & ~word & Words.HIGH_BITS);
  }

  @Override
  void unescape(Fields fields, int field, ByteSink meant) {
    general.unescape(fields, field, meant);
  }

  @Override
  byte[] quotes() {
    return general.quotes();
  }

  @Override
  byte[] separator() {
    return general.separator();
  }
}
