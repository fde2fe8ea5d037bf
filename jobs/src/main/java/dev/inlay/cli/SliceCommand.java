package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.error.UsageException;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay slice DIR -o OUT [--from KEY] [--to KEY] [OPTIONS]",
    description =
        "It opens no file outside the range, and copies those inside it without decoding them.",
    footer = {
      "  inlay slice stars -o one-night --from g,60000 --to g,60001",
      "  inlay slice stars -o red --from r --to r --inclusive both"
    })
final class SliceCommand extends DatasetCommand {
  @Parameters(paramLabel = "DIR", description = "A dataset with an index.")
  @Nullable Path input;

  private final RangeOptions range = new RangeOptions();
  private final OutputOptions output = new OutputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(range, output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    Dataset dataset = Dataset.open(conf, requireNonNull(input));
    if (range.isBounded() && dataset.indexColumns().isEmpty()) {
      throw new UsageException(
          "%s has no index to slice by. Give it one with reindex or repartition."
              .formatted(PathText.of(input)));
    }
    return dataset.slice(range.range(dataset.schema().select(dataset.indexColumns())));
  }

  @Override
  WriteOptions writeOptions() {
    return output.writeOptions();
  }
}
