package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.ByteSink;

/** Finds where one record ends and where its fields lie. It never changes the bytes. */
public abstract class Tokenizer {
  /** The record may go on past the bytes at hand. */
  static final int NEEDS_MORE = -1;

  private static final byte[] NONE = {};

  final Lines lines;

  Tokenizer(Lines lines) {
    this.lines = lines;
  }

  public final Lines lines() {
    return lines;
  }

  /**
   * Cuts the record at {@code start}.
   *
   * @param last whether the file ends at {@code limit}
   * @return where the record ends, before its line end; or {@link #NEEDS_MORE}
   */
  abstract int cut(byte[] bytes, int start, int limit, boolean last, Fields fields);

  /** Appends a field that {@link Fields#isEscaped} as it was meant. */
  void unescape(Fields fields, int field, ByteSink meant) {
    meant.put(fields.bytes, fields.starts[field], fields.ends[field] - fields.starts[field]);
  }

  /** The bytes that can open a field with record ends inside. */
  byte[] quotes() {
    return NONE;
  }

  /** What stands between fields, if anything does. */
  byte[] separator() {
    return NONE;
  }

  /** Whether a record end that follows this byte may be part of a field. */
  boolean isEscape(byte character) {
    return false;
  }

  /** The characters in each record if records have no ends; otherwise 0. */
  public int recordLength() {
    return 0;
  }

  /** Whether records can be found from the middle of a file. */
  public boolean canSplit() {
    return !lines.encoding().isTranscoded();
  }
}
