package dev.inlay.cli;

import dev.inlay.input.internal.scan.ScanPlan;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay info INPUT [OPTIONS]",
    description =
        "For text, these are the dialect and types that import would use with the same options.",
    footer = {
      "  inlay info prices.csv",
      "  inlay info survey.fits --hdu 2",
      "  inlay info stars --json"
    })
final class InfoCommand extends Subcommand {
  @Parameters(paramLabel = "INPUT", description = "A file, folder or glob.")
  @Nullable Path path;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(input);
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    Path subject = Objects.requireNonNull(path);
    ScanPlan plan = ScanPlan.of(input.input(List.of(subject)), conf);
    plan.requireFilesAsListed();
    Info info = Info.of(subject, plan);
    if (json) {
      InfoJson.print(info, console);
    } else {
      InfoText.print(info, console);
    }
    console.out().flush();
    plan.warnings().forEach(console::warn);
  }
}
