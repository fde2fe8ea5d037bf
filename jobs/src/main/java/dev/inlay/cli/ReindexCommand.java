package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay reindex DIR -o OUT --index A,B [OPTIONS]",
    description = "Each file keeps its rows and their order. To sort them, use repartition.",
    footer = "  inlay reindex spark-output -o sales --index day,shop")
final class ReindexCommand extends DatasetCommand {
  @Parameters(paramLabel = "DIR", description = "A dataset, or a folder of Parquet files.")
  @Nullable Path input;

  @Option(
      names = "--index",
      paramLabel = "A,B",
      required = true,
      description = "The columns whose bounds to record.")
  List<String> index = new ArrayList<>();

  private final OptionGroup output = new OptionGroup("Output options") {};
  private final FileOptions files = new FileOptions(output);

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    return Dataset.open(conf, requireNonNull(input)).withIndex(Arguments.names(index));
  }

  @Override
  WriteOptions writeOptions() {
    return files.writeOptions();
  }
}
