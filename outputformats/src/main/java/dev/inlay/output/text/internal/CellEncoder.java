package dev.inlay.output.text.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Bytes;
import dev.inlay.internal.codec.Words;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.text.DumpDialect;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Quotes or escapes one value's UTF-8 so that it reads back as it was. */
final class CellEncoder {
  private static final int NONE = 256;
  private static final long AFTER_RETURN = Words.repeat('\r' + 1);
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final byte[] SEPARATOR_HINT = "sep=".getBytes(UTF_8);
  private static final byte END_OF_FILE_MARK = 0x1A;

  private final byte[] separator;
  private final byte[] nullText;
  private final int quote;
  private final int escape;
  private final QuoteMode mode;
  private final boolean usual;
  private final boolean verbatim;

  /** For each byte, what follows the escape character in its place; 0 for the byte itself. */
  private final byte[] letters = new byte[256];

  private final long separators;
  private final long quotes;
  private final long escapes;
  private final boolean[] special = new boolean[256];

  /** The special bytes and the separator's first, so that one look clears most bytes. */
  private final boolean[] suspect;

  /** Takes further characters that call for quotes where there are any. */
  CellEncoder(TextDialect dialect, String alsoQuoted) {
    separator = dialect.separator().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    quote = dialect.quote().isEmpty() ? NONE : dialect.quote().charAt(0);
    escape = dialect.escape().isEmpty() ? NONE : dialect.escape().charAt(0);
    mode = dialect.quoteMode();
    String whenQuoting = mode == QuoteMode.NEVER ? "" : dialect.quote() + alsoQuoted;
    ("\r\n" + dialect.escape() + whenQuoting).chars().forEach(c -> special[c] = true);
    verbatim = dialect.isVerbatim();
    String pairs = dialect.dump() == null || escape == NONE ? "" : letterPairs(dialect.dump());
    for (int i = 0; i < pairs.length(); i += 2) {
      special[pairs.charAt(i)] = true;
      letters[pairs.charAt(i)] = (byte) pairs.charAt(i + 1);
    }
    usual = mode != QuoteMode.ALWAYS && alsoQuoted.isEmpty();
    separators = Words.repeat(separator[0]);
    quotes = Words.repeat(quote);
    escapes = Words.repeat(escape);
    suspect = special.clone();
    suspect[separator[0] & 0xFF] = true;
  }

  /** Each control character that the program writes as a letter, and then that letter. */
  private static String letterPairs(DumpDialect dump) {
    return switch (dump) {
      case POSTGRES -> "\bb\ff\nn\rr\tt\13v";
      case MYSQL -> "\0" + "0\rr";
      case HIVE -> "\nn\rr";
      case SPARK -> "";
    };
  }

  /** Whether text of only these ASCII characters is written as it is, unless it spells null. */
  boolean leavesAlone(String characters) {
    return mode != QuoteMode.ALWAYS && characters.chars().noneMatch(c -> suspect[c] || c == quote);
  }

  /** True only if text, which has slack after it, is written as it is. It looks at words. */
  boolean leavesAlone(byte[] text, int from, int to) {
    long found = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.longLe(text, at);
      long marks =
          ((word - AFTER_RETURN) & ~word & Words.HIGH_BITS)
              | Words.firstEqual(word, separators)
              | Words.firstEqual(word, quotes)
              | Words.firstEqual(word, escapes);
      found |= marks << (Math.max(0, at + Long.BYTES - to) << 3);
    }
    return found == 0
        && usual
        && from < to
        && !isBlank(text[from])
        && text[from] != BYTE_ORDER_MARK[0]
        && !isBlank(text[to - 1])
        && !isNull(text, from, to);
  }

  /**
   * Appends the cell.
   *
   * @param opensFile whether nothing stands before it in the file
   * @param alone whether it is the only cell of its line
   * @return what about the value this dialect cannot hold, or null if it was written
   */
  @Nullable String encode(
      byte[] text, int from, int to, boolean opensFile, boolean alone, ByteSink out) {
    boolean skipped = opensFile && looksLikePreamble(text, from, to);
    if (mode == QuoteMode.NEVER && verbatim) {
      // Behind an escape character, a byte order mark no longer opens the file.
      if (opensFile && escape != NONE && startsWith(text, from, to, BYTE_ORDER_MARK)) {
        out.put(escape);
      }
      return encodeBare(text, from, to, out);
    }
    if (mode == QuoteMode.NEVER) {
      return skipped || (alone && isBlank(text, from, to))
          ? "would be skipped as a blank line or a file's preamble"
          : encodeBare(text, from, to, out);
    }
    if (mode == QuoteMode.ALWAYS || skipped || needsQuotes(text, from, to)) {
      encodeQuoted(text, from, to, out);
    } else {
      out.put(text, from, to - from);
    }
    return null;
  }

  private boolean needsQuotes(byte[] text, int from, int to) {
    if (from == to || isBlank(text[from]) || isBlank(text[to - 1]) || isNull(text, from, to)) {
      return true;
    }
    for (int at = from; at < to; at++) {
      if (suspect[text[at] & 0xFF] && isSpecial(text, at, to)) {
        return true;
      }
    }
    return false;
  }

  private void encodeQuoted(byte[] text, int from, int to, ByteSink out) {
    byte[] bytes = out.reserve(2 * (to - from) + 2);
    int size = out.size();
    bytes[size++] = (byte) quote;
    for (int at = from; at < to; at++) {
      if (text[at] == quote || text[at] == escape) {
        bytes[size++] = (byte) (escape == NONE ? quote : escape);
      }
      bytes[size++] = text[at];
    }
    bytes[size++] = (byte) quote;
    out.setSize(size);
  }

  private @Nullable String encodeBare(byte[] text, int from, int to, ByteSink out) {
    int start = out.size();
    for (int at = from; at < to; at++) {
      if (isSpecial(text, at, to) || (at == from && text[at] == quote)) {
        if (escape == NONE) {
          return "holds the separator or a line break, or starts with a quote";
        }
        out.put(escape);
      }
      out.put(letters[text[at] & 0xFF] == 0 ? text[at] : letters[text[at] & 0xFF]);
    }
    return (from == to && !verbatim) || isNull(out.array(), start, out.size())
        ? "would read back as null"
        : null;
  }

  private boolean isSpecial(byte[] text, int at, int to) {
    return special[text[at] & 0xFF] || (text[at] == separator[0] && isSeparator(text, at, to));
  }

  /** The end of a value may form a separator with the start of the one that follows it. */
  private boolean isSeparator(byte[] text, int at, int to) {
    for (int i = 1; i < separator.length; i++) {
      if ((at + i < to ? text[at + i] : separator[at + i - to]) != separator[i]) {
        return false;
      }
    }
    return true;
  }

  private boolean isNull(byte[] text, int from, int to) {
    return to - from == nullText.length && startsWith(text, from, to, nullText);
  }

  private static boolean looksLikePreamble(byte[] text, int from, int to) {
    return startsAsDebris(text, from, to) || startsWith(text, from, to, SEPARATOR_HINT);
  }

  /**
   * Whether a reader would drop its start at the start of a line, as left over from joining files.
   */
  static boolean startsAsDebris(byte[] text, int from, int to) {
    return startsWith(text, from, to, BYTE_ORDER_MARK)
        || (from < to && (text[from] == 0 || text[from] == END_OF_FILE_MARK));
  }

  private static boolean startsWith(byte[] text, int from, int to, byte[] prefix) {
    return to - from >= prefix.length
        && Arrays.equals(text, from, from + prefix.length, prefix, 0, prefix.length);
  }

  private static boolean isBlank(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!isBlank(text[at])) {
        return false;
      }
    }
    return from < to;
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t' || character == END_OF_FILE_MARK || character == 0;
  }
}
