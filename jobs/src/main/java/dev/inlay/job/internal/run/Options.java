package dev.inlay.job.internal.run;

import dev.inlay.error.UsageException;
import dev.inlay.internal.table.Limits;
import dev.inlay.job.Keep;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import dev.inlay.output.internal.AppendCheck;
import dev.inlay.tuple.Schema;
import org.jspecify.annotations.Nullable;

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

  /** The options in the mode that they imply. */
  public static WriteOptions withImpliedMode(WriteOptions options) {
    if (!options.incremental() && !options.overwritePartitions()) {
      return options;
    }
    if (options.mode() == WriteMode.OVERWRITE) {
      throw new UsageException(
          "%s creates a table or changes a part of it, so it does not go with WriteMode.OVERWRITE."
              .formatted(
                  options.incremental()
                      ? "WriteOptions.withIncremental()"
                      : "WriteOptions.withOverwritePartitions()"));
    }
    return options.withMode(WriteMode.APPEND);
  }

  /**
   * The options with the partitioning of the dataset that they append to, if any. It has these
   * columns.
   */
  public static WriteOptions partitionedAs(
      @Nullable AppendCheck append, Schema schema, WriteOptions options) {
    if (append != null && !options.partitionBy().isEmpty()) {
      append.checkPartitionBy(schema.select(options.partitionBy()).names());
    }
    WriteOptions settled = append == null ? options : options.withPartitionBy(append.partitionBy());
    if (settled.overwritePartitions() && settled.partitionBy().isEmpty()) {
      throw new UsageException(
          "WriteOptions.withOverwritePartitions() needs a table with WriteOptions.withPartitionBy(). WriteMode.OVERWRITE replaces all rows.");
    }
    return settled;
  }

  /** For a write that is no import. */
  public static WriteOptions requireNoLoad(WriteOptions options) {
    if (loads(options) || options.portable()) {
      throw new UsageException(
          "Only an import takes WriteOptions.withIncremental(), WriteOptions.withEvolve(), WriteOptions.withKeep() and WriteOptions.withPortable().");
    }
    return options;
  }
}
