package dev.inlay.input.text;

/**
 * How a mainframe stores a number in a fixed-width field. The scale is that of the declared type.
 */
public enum StoredAs {
  /** Digits with no point, and perhaps a sign before or after them. */
  IMPLIED,
  /** Digits whose last or first has the sign punched over it, as in {@code 456J} for -4561. */
  ZONED,
  /** Two digits a byte and then a sign, which COBOL calls COMP-3. */
  PACKED
}
