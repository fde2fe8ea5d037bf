package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.job.RejectsJob;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay rejects DIR -o FOLDER [OPTIONS]",
    description =
        "Each source gets a file of its own name, with its header and its bad records byte for byte. Mend them, and load them.",
    footer = "  inlay rejects sales -o to-mend")
final class RejectsCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "A dataset, export or catalog.")
  @Nullable Path table;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      required = true,
      description = "A folder that is new or empty.")
  @Nullable Path folder;

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Foreground.run(
        RejectsJob.of(requireNonNull(table), requireNonNull(folder))::run, conf, console);
  }
}
