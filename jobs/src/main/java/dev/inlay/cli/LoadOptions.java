package dev.inlay.cli;

import dev.inlay.job.Keep;
import dev.inlay.job.OnChange;
import dev.inlay.job.WriteOptions;
import picocli.CommandLine.Model.OptionSpec;

/** How an import adds to a dataset that lives on. */
final class LoadOptions extends OptionGroup {
  private final OptionSpec incremental =
      flag("--incremental", "Create or append, and read only the files not yet loaded.");
  private final OptionSpec onChange =
      text("--on-change", "fail|skip|load", "At a loaded file that has changed. Default: fail.");
  private final OptionSpec evolve = flag("--evolve", "Let columns come and go, and types widen.");
  private final OptionSpec keep =
      text("--keep", "first|last", "Keep one row for each key. An append is then an upsert.");

  private final OptionSpec portable =
      flag("--portable", "Convert the types that Spark 3, Hive or Trino lack.");

  LoadOptions() {
    super("Loading options");
  }

  WriteOptions addTo(WriteOptions options) {
    return options
        .withIncremental(isGiven(incremental))
        .withEvolve(isGiven(evolve))
        .withPortable(isGiven(portable))
        .withOnChange(choice(onChange, OnChange.class).orElse(OnChange.FAIL))
        .withKeep(choice(keep, Keep.class).orElse(Keep.ALL));
  }
}
