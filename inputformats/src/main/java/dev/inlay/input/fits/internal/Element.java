package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.nio.charset.Charset;

/** Decodes the values that a field holds one after another. */
interface Element {
  /** Says why a value is wrong; the reader adds its column. */
  final class WrongValueException extends Exception {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 60;

    WrongValueException(String message) {
      super(message, null, false, false);
    }

    static String quoted(byte[] bytes, int from, int length) {
      String shown = new String(bytes, from, Math.min(length, LONGEST_QUOTE), UTF_8);
      return '"' + shown + (length > LONGEST_QUOTE ? "...\"" : "\"");
    }
  }

  Type type();

  /** The bytes that this many values take. */
  long bytes(long count);

  /**
   * Decodes the value at {@code index} among those that begin at {@code start}.
   *
   * @param count its characters, if it is stored as text
   */
  void decode(byte[] bytes, int start, int index, int count, Values to, int position)
      throws WrongValueException;

  /** This, or a copy if decoding needs state of its own. */
  default Element forReader(Charset charset) {
    return this;
  }
}
