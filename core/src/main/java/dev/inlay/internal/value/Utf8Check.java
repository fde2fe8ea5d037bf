package dev.inlay.internal.value;

import dev.inlay.internal.codec.Bytes;

/** Tells well-formed UTF-8 without making a string of it. */
public final class Utf8Check {
  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

  private Utf8Check() {}

  public static boolean isValid(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int at = offset;
    while (at < end) {
      if (end - at >= Long.BYTES && (Bytes.longLe(bytes, at) & HIGH_BITS) == 0) {
        at += Long.BYTES;
      } else if (bytes[at] >= 0) {
        at++;
      } else if ((at = afterSequence(bytes, at, end)) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Where a character of several bytes ends, or -1 if it is malformed. */
  private static int afterSequence(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xFF;
    int size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || end - at < size) {
      return -1;
    }
    int codePoint = lead & (0x7F >> size);
    for (int i = 1; i < size; i++) {
      if ((bytes[at + i] & 0xC0) != 0x80) {
        return -1;
      }
      codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
    }
    boolean overlong = codePoint < (size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80);
    boolean surrogate =
        codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    return overlong || surrogate || codePoint > Character.MAX_CODE_POINT ? -1 : at + size;
  }
}
