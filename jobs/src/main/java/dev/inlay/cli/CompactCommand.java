package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.job.CompactJob;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay compact DIR [OPTIONS]",
    description =
        "Rewrites only the files that overlap, are too small or too large, or have an older schema. The limits default to the dataset's own. Loads may run meanwhile.",
    footer = {"  inlay compact sales", "  inlay compact sales --bytes-per-partition 512m"})
final class CompactCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "A dataset.")
  @Nullable Path folder;

  private final OutputOptions output = OutputOptions.inPlace();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Foreground.run(
        CompactJob.of(requireNonNull(folder), output.writeOptions())::run, conf, console);
  }
}
