package dev.inlay.input.text;

/** What cuts delimited records into fields. */
public enum TextParser {
  /** Inlay's choice, which is {@link #FAST}. */
  AUTO,
  /** The byte tokenizer. It serves every dialect and charset, and splits files. */
  FAST,
  /**
   * opencsv, which accepts stray quotes inside a quoted field. It reads each file in one task, and
   * refuses the options that it cannot serve.
   */
  ROBUST
}
