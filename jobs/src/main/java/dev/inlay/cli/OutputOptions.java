package dev.inlay.cli;

import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.WriteOptions;
import picocli.CommandLine.Model.OptionSpec;

/** How to write a dataset. */
final class OutputOptions extends OptionGroup {
  private final OptionSpec index =
      repeated("--index", "A,B", "Sort by these columns. Default: keep the input's order.");
  private final OptionSpec rows =
      text("--rows-per-partition", "N", "The most rows in a file, unless all have one key.");
  private final OptionSpec bytes =
      text(
          "--bytes-per-partition", "SIZE", "The largest file, likewise. With neither limit: 256m.");
  private final OptionSpec fraction =
      typed("--sample-fraction", Double.class, "F", "The share of the keys to plan by.");
  private final OptionSpec seed = typed("--seed", Long.class, "N", "Seeds the sample.");
  private final FileOptions files = new FileOptions(this);

  /** Without those that choose an index, or say what to do with a dataset that exists. */
  static OutputOptions inPlace() {
    OutputOptions options = new OutputOptions();
    options.withdraw(
        "--index", "--partition-by", "--overwrite", "--overwrite-partitions", "--append");
    return options;
  }

  OutputOptions() {
    super("Output options");
  }

  FileOptions files() {
    return files;
  }

  WriteOptions writeOptions() {
    WriteOptions options = files.writeOptions();
    if (isGiven(index)) {
      options = options.withIndex(Arguments.names(allGiven(index)));
    }
    options =
        given(rows, String.class)
            .map(text -> Arguments.count(rows.longestName(), text))
            .map(options::withRowsPerPartition)
            .orElse(options);
    options =
        given(bytes, String.class)
            .map(ByteSizes::parse)
            .map(options::withBytesPerPartition)
            .orElse(options);
    options = given(fraction, Double.class).map(options::withSampleFraction).orElse(options);
    return given(seed, Long.class).map(options::withSeed).orElse(options);
  }
}
