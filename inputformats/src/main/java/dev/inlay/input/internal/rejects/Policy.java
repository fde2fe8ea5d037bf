package dev.inlay.input.internal.rejects;

import dev.inlay.error.DataException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.InputCounter;
import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;

/** A data policy with its limit. */
public record Policy(DataPolicy kind, long maxErrors) {
  public static Policy of(ReadOptions options) {
    return new Policy(options.get(SharedOptions.ON_ERROR), options.get(SharedOptions.MAX_ERRORS));
  }

  public boolean setsAside() {
    return kind == DataPolicy.CONTROLLED;
  }

  /** The counter of bad records. */
  public InputCounter counter() {
    return setsAside() ? InputCounter.REJECTED : InputCounter.SKIPPED;
  }

  /** Returns if the job may go on after this record, which makes {@code count} bad ones. */
  public void tolerate(BadRecordException fault, PartReader source, long count) throws IOException {
    if (kind == DataPolicy.STRICT) {
      throw new DataException(
          source.locate(fault)
              + " To go on past bad records, use InputBuilder.onError(CONTROLLED or LENIENT).");
    }
    if (setsAside() && count > maxErrors) {
      throw new DataException(tooMany(count) + " The latest is " + source.locate(fault));
    }
  }

  public void requireWithinLimit(long count) throws DataException {
    if (count > maxErrors) {
      throw new DataException(tooMany(count));
    }
  }

  private String tooMany(long count) {
    return "At least %d %s bad, and InputBuilder.maxErrors() allows %d."
        .formatted(count, count == 1 ? "record is" : "records are", maxErrors);
  }
}
