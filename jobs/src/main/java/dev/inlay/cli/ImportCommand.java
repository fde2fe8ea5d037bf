package dev.inlay.cli;

import dev.inlay.job.ImportJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay import INPUT... -o DIR [OPTIONS]",
    description =
        "With --index, rows are sorted within and across files, and equal keys share a file. The dataset appears whole or not at all.",
    footer = {
      "  inlay import stars.csv -o stars --index band,mjd --rows-per-partition 1000000",
      "  inlay import 'gaia/*.fits' -o gaia --columns source_id,ra,dec --index source_id",
      "  inlay import today.csv.gz -o sales --append --on-error controlled --max-errors 10",
      "  inlay import landing -o sales --incremental --evolve --index id --keep last --json"
    })
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, globs, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The dataset's folder.")
  @Nullable Path folder;

  private final OutputOptions output = new OutputOptions();
  private final LoadOptions load = new LoadOptions();
  private final InputOptions input = new InputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output, load, input);
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    ImportJob job =
        ImportJob.of(
            input.input(paths), Objects.requireNonNull(folder), load.addTo(output.writeOptions()));
    Foreground.run(job::run, conf, console);
  }
}
