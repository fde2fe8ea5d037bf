package dev.inlay.input.spi;

import dev.inlay.error.DataException;

/** One record is wrong. The data policy decides whether that stops the job. */
public final class BadRecordException extends DataException {
  private static final long serialVersionUID = 1;

  private final int field;

  /**
   * Inlay adds the file and the {@link RowReader#location}.
   *
   * @param field the position in the record of the wrong or first missing field, from 1
   * @param message names the column, the value, and the option that would help
   */
  public BadRecordException(int field, String message) {
    super(message);
    this.field = field;
  }

  /** The position of the field in the record, from 1. */
  public int field() {
    return field;
  }

  /** No trace: a lenient job may meet millions of these, and the fault is not in the code. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
