package dev.inlay.internal.value;

import dev.inlay.tuple.Values;

/** Turns text into a value of one type. An instance serves one thread at a time. */
public interface ValueParser {
  /**
   * Sets a value, which may be null and may borrow the bytes.
   *
   * @param bytes valid UTF-8, without quotes or escapes
   * @return false if the text is not a value of the type
   */
  boolean parse(byte[] bytes, int from, int to, Values into, int position);
}
