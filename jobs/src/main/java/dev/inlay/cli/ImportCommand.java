package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.job.ImportJob;
import dev.inlay.job.WriteOptions;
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
      description = "The folder of the dataset or table.")
  @Nullable Path folder;

  @Option(names = "--as", paramLabel = "dataset|iceberg", description = "Default: dataset.")
  @Nullable Layout layout;

  @Option(
      names = "--table",
      paramLabel = "DB.NAME",
      description =
          "In place of -o: an Iceberg table in the catalog that inlay.catalog.* keys set up.")
  @Nullable String table;

  enum Layout {
    DATASET,
    ICEBERG
  }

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
    if ((folder == null) == (table == null) || (table != null && layout == Layout.DATASET)) {
      throw new UsageException(
          "Give -o DIR (--output), or for an Iceberg table in a catalog --table DB.NAME, and not both. See inlay import --help.");
    }
    Input rows = input.withinCone(input.input(paths), conf);
    WriteOptions options = load.addTo(output.writeOptions());
    ImportJob job =
        folder == null
            ? ImportJob.toIcebergTable(rows, Objects.requireNonNull(table), options)
            : layout == Layout.ICEBERG
                ? ImportJob.toIceberg(rows, folder, options)
                : ImportJob.of(rows, folder, options);
    Foreground.run(job::run, conf, console);
  }
}
