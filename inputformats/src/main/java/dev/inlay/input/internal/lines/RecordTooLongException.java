package dev.inlay.input.internal.lines;

import dev.inlay.error.DataException;
import dev.inlay.internal.conf.ByteSizes;

/** A record is past the size limit, so nothing after it can be trusted to be a record. */
public final class RecordTooLongException extends DataException {
  private static final long serialVersionUID = 1;

  private final long position;

  RecordTooLongException(long position, int limit, boolean insideQuotes) {
    super(
        (insideQuotes ? "A quote is still not closed after " : "The record is longer than ")
            + ByteSizes.format(limit)
            + (insideQuotes
                ? ". Use TextInputBuilder.quote(NO_QUOTE_CHARACTER) if quotes are plain text, or raise InputBuilder.maxRecordSize()."
                : ". Raise InputBuilder.maxRecordSize(), or check TextInputBuilder.recordSeparator()."));
    this.position = position;
  }

  /** Where the record or its open quote starts. */
  long position() {
    return position;
  }
}
