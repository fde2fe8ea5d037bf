package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.InputCounter;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;

/** A data policy with its limit. */
record Policy(DataPolicy kind, long maxErrors) {
  static Policy of(ReadOptions options) {
    return new Policy(options.get(SharedOptions.ON_ERROR), options.get(SharedOptions.MAX_ERRORS));
  }

  boolean setsAside() {
    return kind == DataPolicy.CONTROLLED;
  }

  /** The counter of bad records. */
  InputCounter counter() {
    return setsAside() ? InputCounter.REJECTED : InputCounter.SKIPPED;
  }

  /** Returns if the job may go on after this record, which makes {@code count} bad ones. */
  void tolerate(BadRecordException fault, PartReader source, long count) throws IOException {
    if (kind == DataPolicy.STRICT) {
      throw new DataException(
          source.locate(fault)
              + " To go on past bad records, use --on-error controlled or lenient.");
    }
    if (setsAside() && count > maxErrors) {
      throw new DataException(tooMany(count) + " The latest is " + source.locate(fault));
    }
  }

  void requireWithinLimit(long count) throws DataException {
    if (count > maxErrors) {
      throw new DataException(tooMany(count));
    }
  }

  private String tooMany(long count) {
    return "At least %d %s bad, and --max-errors allows %d."
        .formatted(count, count == 1 ? "record is" : "records are", maxErrors);
  }
}
