package dev.inlay.job.internal.run;

import dev.inlay.error.UsageException;
import dev.inlay.internal.table.Limits;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;

/** What Inlay's jobs ask of {@link WriteOptions}, beyond what users need. */
public final class Options {
  private Options() {}

  public static Limits limits(WriteOptions options) {
    return new Limits(options.rowsPerPartition(), options.bytesPerPartition());
  }

  /** The options with these limits, unless they have one of their own. */
  public static WriteOptions defaultingTo(Limits limits, WriteOptions options) {
    return limits(options).isNone()
        ? options.withRowsPerPartition(limits.rows()).withBytesPerPartition(limits.bytes())
        : options;
  }

  /** Whether they ask for anything that only an import does. */
  public static boolean loads(WriteOptions options) {
    return options.incremental() || options.evolve() || options.keep() != Keep.ALL;
  }

  /** For a write that is no import. */
  public static WriteOptions requireNoLoad(WriteOptions options) {
    if (loads(options)) {
      throw new UsageException(
          "Only an import takes WriteOptions.withIncremental(), WriteOptions.withEvolve() and WriteOptions.withKeep().");
    }
    return options;
  }
}
