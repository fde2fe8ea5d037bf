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
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay repartition DIR -o OUT [OPTIONS]",
    description = "Sorts by --index, or else by the dataset's own index. Equal keys share a file.",
    footer = {
      "  inlay repartition stars -o by-id --index source_id --rows-per-partition 1000000",
      "  inlay repartition sales -o sales --overwrite --bytes-per-partition 128m"
    })
final class RepartitionCommand extends DatasetCommand {
  @Parameters(paramLabel = "DIR", description = "A dataset, or a folder of Parquet files.")
  @Nullable Path input;

  private final OutputOptions output = new OutputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    return Dataset.open(conf, requireNonNull(input)).repartition(output.writeOptions());
  }

  @Override
  WriteOptions writeOptions() {
    return output.files().writeOptions();
  }
}
