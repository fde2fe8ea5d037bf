package dev.inlay.cli;

import static dev.inlay.cli.OptionGroup.allGiven;
import static dev.inlay.cli.OptionGroup.given;
import static dev.inlay.cli.OptionGroup.isGiven;

import dev.inlay.error.UsageException;
import dev.inlay.job.WriteOptions;
import dev.inlay.output.WriteMode;
import picocli.CommandLine.Model.OptionSpec;

/** The output options that bear on neither the order of rows nor where files end. */
final class FileOptions {
  private final OptionSpec compression;
  private final OptionSpec encoding;
  private final OptionSpec bloomFilter;
  private final OptionSpec partitionBy;
  private final OptionSpec overwrite;
  private final OptionSpec overwritePartitions;
  private final OptionSpec append;
  private final OptionSpec resume;

  /** Adds them to a group. */
  FileOptions(OptionGroup group) {
    compression =
        group.text("--compression", "CODEC", "zstd (default), snappy, gzip, lz4 or none.");
    encoding =
        group.text("--encoding", "NAME", "plain (default), which every reader has, or compact.");
    bloomFilter = group.repeated("--bloom-filter", "A,B", "Write Bloom filters for these columns.");
    partitionBy = group.repeated("--partition-by", "A,B", "Write folders A=x/B=y, as Hive does.");
    overwrite = group.flag("--overwrite", "Replace an existing dataset.");
    overwritePartitions =
        group.flag("--overwrite-partitions", "Replace only the folders that get rows.");
    append = group.flag("--append", "Add to an existing dataset, with its schema and index.");
    resume = group.flag("--resume", "Reuse what a killed run of the same job finished.");
  }

  WriteOptions writeOptions() {
    WriteOptions options =
        WriteOptions.defaults()
            .withResume(isGiven(resume))
            .withPartitionBy(Arguments.names(allGiven(partitionBy)))
            .withOverwritePartitions(isGiven(overwritePartitions))
            .withBloomFilters(Arguments.names(allGiven(bloomFilter)));
    options = given(compression, String.class).map(options::withCompression).orElse(options);
    options = given(encoding, String.class).map(options::withEncoding).orElse(options);
    if (isGiven(overwritePartitions) && isGiven(append)) {
      throw new UsageException("Choose --overwrite-partitions or --append, not both.");
    }
    if (isGiven(overwrite) && isGiven(append)) {
      throw new UsageException("Choose --overwrite or --append, not both.");
    }
    if (isGiven(overwrite) || isGiven(append)) {
      options = options.withMode(isGiven(append) ? WriteMode.APPEND : WriteMode.OVERWRITE);
    }
    return options;
  }
}
