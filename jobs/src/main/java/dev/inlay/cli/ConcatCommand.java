package dev.inlay.cli;

import dev.inlay.dataset.Dataset;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay concat A B... -o OUT [OPTIONS]",
    description =
        "All need the same columns and index. Partitions stay as they are, so they may overlap.",
    footer = "  inlay concat sales-2023 sales-2024 -o sales")
final class ConcatCommand extends DatasetCommand {
  @Parameters(paramLabel = "DIR", arity = "1..*", description = "The datasets, in order.")
  List<Path> inputs = new ArrayList<>();

  private final OutputOptions output = new OutputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    List<Dataset> datasets = new ArrayList<>();
    for (Path input : inputs) {
      datasets.add(Dataset.open(conf, input));
    }
    return datasets.get(0).concat(datasets.subList(1, datasets.size()));
  }

  @Override
  WriteOptions writeOptions() {
    return output.writeOptions();
  }
}
