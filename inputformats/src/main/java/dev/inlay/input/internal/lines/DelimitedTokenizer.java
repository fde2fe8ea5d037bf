package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;

/** Cuts delimited records of any dialect. It defines what {@link WordTokenizer} has to match. */
final class DelimitedTokenizer extends Tokenizer {
  private static final int NO_BYTE = 256;

  private final Dialect dialect;
  private final byte[] separator;
  private final byte[] quotes;
  private final int escape;
  private final int lookahead;

  /** Merged blanks also pad the start and the end of a line. */
  private final boolean separatorPads;

  /** The bytes at which an unquoted field may end. */
  private final boolean[] stops = new boolean[256];

  DelimitedTokenizer(Dialect dialect, Lines lines) {
    super(lines);
    this.dialect = dialect;
    separator = lines.encode(dialect.separator());
    quotes = lines.encode(dialect.quotes());
    escape = dialect.escape().isEmpty() ? NO_BYTE : lines.encode(dialect.escape())[0];
    lookahead = Math.max(separator.length, lines.lookahead()) + 1;
    separatorPads = dialect.mergeSeparators() && dialect.separator().isBlank();
    for (byte first : lines.firstBytesOfEnds()) {
      stops[first & 0xFF] = true;
    }
    stops[separator[0] & 0xFF] = true;
    if (escape != NO_BYTE && dialect.escaping() != Escaping.IN_QUOTES) {
      stops[escape & 0xFF] = true;
    }
  }

  @Override
  int cut(byte[] bytes, int start, int limit, boolean last, Fields fields) {
    fields.clear(bytes);
    int at = separatorPads ? skipSeparators(bytes, start, limit) : start;
    while (true) {
      at = dialect.trimLeading() ? skipBlanks(bytes, at, limit) : at;
      at =
          at < limit && isQuote(bytes[at])
              ? quoted(bytes, start, at, limit, last, fields)
              : bare(bytes, at, limit, fields);
      if (at == NEEDS_MORE || (!last && limit - at < lookahead)) {
        return NEEDS_MORE;
      }
      if (!isSeparator(bytes, at, limit)) {
        break;
      }
      at = dialect.mergeSeparators() ? skipSeparators(bytes, at, limit) : at + separator.length;
      if (separatorPads && endsRecord(bytes, at, limit)) {
        break;
      }
    }
    if (at - start == 2
        && dialect.escaping() == Escaping.POSTGRES
        && bytes[start] == escape
        && bytes[start + 1] == '.') {
      // The mark that ends a COPY is no record.
      fields.clear(bytes);
    }
    // An escape sequence may spell any byte.
    fields.ascii = Words.isAscii(bytes, start, at) && dialect.escaping() != Escaping.POSTGRES;
    return !last && limit - at < lookahead ? NEEDS_MORE : at;
  }

  private int bare(byte[] bytes, int start, int limit, Fields fields) {
    int flags = 0;
    int kept = start;
    int at = start;
    while (at < limit) {
      if (!stops[bytes[at] & 0xFF]) {
        at++;
      } else if (endsField(bytes, at, limit)) {
        break;
      } else if (escapes(bytes, at, limit)) {
        flags = Fields.ESCAPED;
        at += 2;
        kept = at;
      } else {
        at++;
      }
    }
    int end = at;
    while (dialect.trimTrailing() && end > kept && Words.isBlank(bytes[end - 1])) {
      end--;
    }
    fields.add(start, end, flags);
    return at;
  }

  private int quoted(byte[] bytes, int record, int open, int limit, boolean last, Fields fields) {
    byte quote = bytes[open];
    int flags = Fields.QUOTED;
    int close = findQuoteOrEscape(bytes, open + 1, limit, quote);
    while (close < limit
        && (bytes[close] != quote || (close + 1 < limit && bytes[close + 1] == quote))) {
      flags |= Fields.ESCAPED;
      close = findQuoteOrEscape(bytes, close + 2, limit, quote);
    }
    int after = close < limit ? skipBlanks(bytes, close + 1, limit) : limit;
    if (!last && limit - after < lookahead) {
      if (close == limit) {
        fields.fail(Fields.Fault.UNCLOSED_QUOTE, open - record);
      }
      return NEEDS_MORE;
    }
    if (close < limit && endsField(bytes, after, limit)) {
      fields.add(open + 1, close, flags);
      return after;
    }
    // A stray quote must not swallow the good records that follow it.
    int lineEnd = lines.findEnd(bytes, open, limit);
    if (close == limit || lineEnd < close) {
      fields.fail(Fields.Fault.UNCLOSED_QUOTE, open - record);
      fields.add(open, lineEnd, 0);
      return lineEnd;
    }
    fields.fail(Fields.Fault.TEXT_AFTER_QUOTE, open - record);
    int end = after;
    while (!endsField(bytes, end, limit)) {
      end++;
    }
    fields.add(open, end, 0);
    return end;
  }

  private int findQuoteOrEscape(byte[] bytes, int from, int limit, byte quote) {
    if (escape == NO_BYTE) {
      return Words.find(bytes, from, limit, quote);
    }
    int at = from;
    while (at < limit && bytes[at] != quote && bytes[at] != escape) {
      at++;
    }
    return Math.min(at, limit);
  }

  @Override
  void unescape(Fields fields, int field, ByteSink meant) {
    byte[] bytes = fields.bytes;
    int end = fields.ends[field];
    int at = fields.starts[field];
    int quote = fields.isQuoted(field) ? bytes[at - 1] : NO_BYTE;
    if (escape == NO_BYTE) {
      meant.setSize(halveQuotes(bytes, at, end, quote, meant.reserve(end - at), meant.size()));
      return;
    }
    while (at < end) {
      if (escapes(bytes, at, end)) {
        at = dialect.escaping().resolve(bytes, at + 1, end, meant);
      } else {
        at += bytes[at] == quote ? 1 : 0;
        meant.put(bytes[at++]);
      }
    }
  }

  /** Takes no branch for a byte, since where quotes lie cannot be predicted. Returns the end. */
  private static int halveQuotes(byte[] bytes, int from, int to, int quote, byte[] out, int start) {
    int size = start;
    int dropped = 0;
    for (int at = from; at < to; at++) {
      byte next = bytes[at];
      out[size] = next;
      int isQuote = (((next ^ quote) & 0xFF) - 1) >>> 31;
      dropped = isQuote & ~dropped;
      size += 1 - dropped;
    }
    return size;
  }

  /** An escape character before anything that needs none is plain text, as in {@code C:\tmp}. */
  private boolean escapes(byte[] bytes, int at, int limit) {
    if (bytes[at] != escape || at + 1 >= limit) {
      return false;
    }
    byte next = bytes[at + 1];
    return next == escape
        || isQuote(next)
        || dialect.escaping().takesAnyCharacter()
        || (dialect.escaping() == Escaping.SPECIALS && stops[next & 0xFF]);
  }

  private boolean isQuote(byte character) {
    for (byte quote : quotes) {
      if (quote == character) {
        return true;
      }
    }
    return false;
  }

  /** Where a separator and a record end start alike, the longer counts. */
  private boolean isSeparator(byte[] bytes, int at, int limit) {
    return Words.matches(bytes, at, limit, separator)
        && lines.endLength(bytes, at, limit) < separator.length;
  }

  private boolean endsRecord(byte[] bytes, int at, int limit) {
    return at >= limit || lines.endLength(bytes, at, limit) > 0;
  }

  private boolean endsField(byte[] bytes, int at, int limit) {
    return Words.matches(bytes, at, limit, separator) || endsRecord(bytes, at, limit);
  }

  private int skipSeparators(byte[] bytes, int from, int limit) {
    int at = from;
    while (isSeparator(bytes, at, limit)) {
      at += separator.length;
    }
    return at;
  }

  private int skipBlanks(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && Words.isBlank(bytes[at]) && !endsField(bytes, at, limit)) {
      at++;
    }
    return at;
  }

  @Override
  byte[] quotes() {
    return quotes;
  }

  @Override
  boolean isEscape(byte character) {
    return character == escape && dialect.escaping() != Escaping.IN_QUOTES;
  }

  @Override
  byte[] separator() {
    return separator;
  }
}
