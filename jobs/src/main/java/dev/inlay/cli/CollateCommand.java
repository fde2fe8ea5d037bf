package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay collate DIR -o OUT --rows-per-partition N [OPTIONS]",
    description =
        "It takes partitions in the order of their bounds, and neither splits nor sorts one.",
    footer = "  inlay collate sales -o sales --overwrite --rows-per-partition 1000000")
final class CollateCommand extends DatasetCommand {
  private static final String ROWS = "--rows-per-partition";

  @Parameters(paramLabel = "DIR", description = "A dataset, or a folder of Parquet files.")
  @Nullable Path input;

  @Option(
      names = ROWS,
      paramLabel = "N",
      required = true,
      description = "The fewest rows in any file but the last.")
  String rows = "";

  private final OptionGroup output = new OptionGroup("Output options") {};
  private final FileOptions files = new FileOptions(output);

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    long least = Arguments.count(ROWS, rows);
    return Dataset.open(conf, requireNonNull(input)).collate(least);
  }

  @Override
  WriteOptions writeOptions() {
    return files.writeOptions();
  }
}
