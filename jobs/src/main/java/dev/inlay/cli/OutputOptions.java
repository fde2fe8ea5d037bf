package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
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
  private final OptionSpec compression =
      text("--compression", "CODEC", "zstd (default), snappy, gzip, lz4 or none.");
  private final OptionSpec overwrite = flag("--overwrite", "Replace an existing dataset.");
  private final OptionSpec append =
      flag("--append", "Add to an existing dataset, with its schema and index.");
  private final OptionSpec resume =
      flag("--resume", "Reuse what a killed run of the same job finished.");

  OutputOptions() {
    super("Output options");
  }

  WriteOptions writeOptions() {
    WriteOptions options = WriteOptions.defaults().withResume(isGiven(resume));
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
    options = given(seed, Long.class).map(options::withSeed).orElse(options);
    options = given(compression, String.class).map(options::withCompression).orElse(options);
    if (isGiven(overwrite) && isGiven(append)) {
      throw new UsageException("Choose --overwrite or --append, not both.");
    }
    if (isGiven(overwrite) || isGiven(append)) {
      options = options.withMode(isGiven(append) ? WriteMode.APPEND : WriteMode.OVERWRITE);
    }
    return options;
  }
}
