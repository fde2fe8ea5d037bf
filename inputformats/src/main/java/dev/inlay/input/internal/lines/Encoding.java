package dev.inlay.input.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSink;
import java.nio.charset.Charset;

/**
 * A file's charset. Tokenizers see UTF-8 and the single-byte extensions of ASCII as they are
 * stored. Any other charset is turned into UTF-8 on the way in, so such a file cannot be split.
 */
public final class Encoding {
  private static final char UNMAPPED = '\uFFFD';

  private static final byte[][] NO_TABLE = {};

  private final Charset charset;

  /** For a single-byte charset, the UTF-8 of each byte from 128; empty where it has none. */
  private final byte[][] upperHalf;

  Encoding(Charset charset) {
    this.charset = charset;
    this.upperHalf = charset.equals(UTF_8) ? NO_TABLE : upperHalf(charset);
  }

  private static byte[][] upperHalf(Charset charset) {
    if (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1) {
      return NO_TABLE;
    }
    byte[][] table = new byte[128][];
    for (int code = 0; code < 256; code++) {
      String character = new String(new byte[] {(byte) code}, charset);
      if (code >= 128) {
        table[code - 128] =
            character.charAt(0) == UNMAPPED ? new byte[0] : character.getBytes(UTF_8);
      } else if (character.charAt(0) != code) {
        return NO_TABLE;
      }
    }
    return table;
  }

  public Charset charset() {
    return charset;
  }

  public boolean isSingleByte() {
    return upperHalf.length > 0;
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
      if (bytes[at] >= 0) {
        utf8.put(bytes[at]);
      } else {
        byte[] character = upperHalf[bytes[at] & 0x7F];
        if (character.length == 0) {
          return false;
        }
        utf8.put(character, 0, character.length);
      }
    }
    return true;
  }
}
