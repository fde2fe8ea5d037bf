package dev.inlay.output.text;

/** Which values are written between quotes. A null never is. */
public enum QuoteMode {
  /** Every value, and every name in the header. */
  ALWAYS,
  /** Those that would otherwise read back as something else. */
  NEEDED,
  /** None. A value that needs it is escaped, or is an error if there is no escape character. */
  NEVER
}
