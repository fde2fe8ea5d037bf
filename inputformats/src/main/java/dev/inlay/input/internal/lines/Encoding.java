package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import java.nio.charset.Charset;
import java.util.stream.IntStream;

/**
 * A file's charset. Tokenizers see UTF-8 and the single-byte extensions of ASCII as they are
 * stored. Any other charset is turned into UTF-8 on the way in, so such a file cannot be split.
 */
public final class Encoding {
  private static final char UNMAPPED = '\uFFFD';

  private static final byte[][] NO_TABLE = {};

  private final Charset charset;

  /** For a single-byte charset, the UTF-8 of each byte; empty where it has none. */
  private final byte[][] table;

  private final boolean extendsAscii;
  private final boolean asStored;

  Encoding(Charset charset) {
    this(charset, false);
  }

  private Encoding(Charset charset, boolean asStored) {
    this.charset = charset;
    this.asStored = asStored;
    byte[][] all = charset.equals(UTF_8) ? NO_TABLE : table(charset);
    extendsAscii =
        all.length == 0
            || IntStream.range(0, 128)
                .allMatch(code -> all[code].length == 1 && all[code][0] == code);
    table = extendsAscii || asStored ? all : NO_TABLE;
  }

  private static byte[][] table(Charset charset) {
    if (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1) {
      return NO_TABLE;
    }
    byte[][] table = new byte[256][];
    for (int code = 0; code < table.length; code++) {
      String character = new String(new byte[] {(byte) code}, charset);
      table[code] = character.charAt(0) == UNMAPPED ? new byte[0] : character.getBytes(UTF_8);
    }
    return table;
  }

  /**
   * For records of a length that hold binary fields: tokenizers see EBCDIC as it is stored, and
   * count bytes in UTF-8.
   */
  public Encoding asStored() {
    return new Encoding(charset, true);
  }

  /** Whether the bytes that a tokenizer sees below 128 are ASCII. */
  public boolean showsAscii() {
    return extendsAscii || !isSingleByte();
  }

  /** Whether a position in a record counts bytes. */
  public boolean countsBytes() {
    return isSingleByte() || (asStored && !isTranscoded());
  }

  public Charset charset() {
    return charset;
  }

  public boolean isSingleByte() {
    return table.length > 0;
  }

  public boolean isTranscoded() {
    return !isSingleByte() && !charset.equals(UTF_8);
  }

  /** Text as a tokenizer would meet it. */
  public byte[] encode(String text) {
    byte[] bytes = text.getBytes(tokenized());
    if (!decode(bytes, 0, bytes.length).equals(text)) {
      throw new UsageException(
          "\"" + text + "\" cannot occur in text of InputBuilder.charset() " + charset + ".");
    }
    return bytes;
  }

  /** The same for text that came from a file, which cannot be the user's fault. */
  public byte[] encodeIfAble(String text) {
    return text.getBytes(tokenized());
  }

  /** The text of a tokenizer's bytes, with a replacement character for any that are wrong. */
  public String decode(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, tokenized());
  }

  private Charset tokenized() {
    return isSingleByte() ? charset : UTF_8;
  }

  /** Appends a tokenizer's bytes as UTF-8, or returns false if they are not text. */
  boolean appendUtf8(byte[] bytes, int from, int to, ByteSink utf8) {

    for (int at = from; at < to; at++) {
      if (bytes[at] >= 0 && extendsAscii) {
        utf8.put(bytes[at]);
      } else {
        byte[] character = table[bytes[at] & 0xFF];
        if (character.length == 0) {
          return false;
        }
        utf8.put(character, 0, character.length);
      }
    }
    return true;
  }
}
