package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.sky.ExtendJob;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay extend CATALOG [OPTIONS]",
    description =
        "It rewrites no pixel, and what it adds appears whole or not at all. The catalog may be hats-import's.",
    footer = {
      "  inlay extend stars --id-index source_id --margin 5,60",
      "  inlay extend stars --property obs_regime=Optical"
    })
final class ExtendCommand extends Subcommand {
  @Parameters(paramLabel = "CATALOG", description = "A HATS catalog or collection.")
  @Nullable Path catalog;

  private final ExtrasOptions extras = new ExtrasOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(extras);
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Foreground.run(ExtendJob.of(requireNonNull(catalog), extras.extras())::run, conf, console);
  }
}
