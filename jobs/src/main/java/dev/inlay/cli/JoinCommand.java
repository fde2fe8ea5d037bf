package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.JoinType;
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
    customSynopsis = "inlay join A B -o OUT [--how inner|left|outer] [OPTIONS]",
    description =
        "The result has the index, A's other columns and then B's; one whose name is taken gains _right. A key with a null matches nothing. Sorted datasets merge without a shuffle.",
    footer = "  inlay join stars spectra -o both --how left")
final class JoinCommand extends DatasetCommand {
  @Parameters(index = "0", paramLabel = "A", description = "The left dataset.")
  @Nullable Path left;

  @Parameters(index = "1", paramLabel = "B", description = "The right one, with the same index.")
  @Nullable Path right;

  @Option(names = "--how", paramLabel = "inner|left|outer", description = "Default: inner.")
  JoinType type = JoinType.INNER;

  private final OutputOptions output = new OutputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    Dataset first = Dataset.open(conf, requireNonNull(left));
    return first.join(left.equals(right) ? first : Dataset.open(conf, requireNonNull(right)), type);
  }

  @Override
  WriteOptions writeOptions() {
    return output.writeOptions();
  }
}
