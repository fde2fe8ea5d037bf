package dev.inlay.text;

/** The text that a program exports and loads by default. */
public enum DumpDialect {
  /** {@code COPY}: tabs, {@code \N} for null, and escapes as in C. No header. */
  POSTGRES,
  /**
   * {@code SELECT INTO OUTFILE}: tabs, {@code \N}, and a backslash before a raw tab or line feed.
   * No header.
   */
  MYSQL,
  /**
   * A table stored as a text file: Control-A, {@code \N}, and further control characters in lists
   * and maps. No header.
   */
  HIVE,
  /** CSV with a header, in which a backslash escapes only inside quotes. */
  SPARK
}
