package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.input.internal.listing.OwnOutput;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that makes one dataset of others. */
abstract class DatasetCommand extends Subcommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "The new dataset's folder. With --overwrite it may be an input's.")
  @Nullable Path folder;

  abstract Dataset result(Configuration conf) throws IOException;

  abstract WriteOptions writeOptions();

  @Override
  boolean writes() {
    return true;
  }

  @Override
  final void run(Configuration conf, Console console) throws IOException {
    WriteOptions options = writeOptions();
    OwnOutput.declare(conf, requireNonNull(folder));
    Foreground.runSteps(
        (settings, listener) ->
            result(settings).withListener(listener).save(requireNonNull(folder), options),
        conf,
        console);
  }
}
