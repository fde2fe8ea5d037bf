package dev.inlay.input.parquet.internal;

import static java.util.Objects.requireNonNull;

import dev.inlay.input.spi.BadRecordException;
import org.jspecify.annotations.Nullable;

/** The first fault in a row. It is raised after the row, so that all columns stay in step. */
final class RowFault {
  private @Nullable String message;

  void note(Node node, String fault) {
    if (message == null) {
      message = "column \"" + node.path() + "\": " + fault;
    }
  }

  boolean isNoted() {
    return message != null;
  }

  BadRecordException take(int field) {
    BadRecordException fault = new BadRecordException(field, requireNonNull(message));
    message = null;
    return fault;
  }
}
