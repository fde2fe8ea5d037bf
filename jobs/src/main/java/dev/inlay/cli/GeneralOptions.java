package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.job.internal.local.LocalRunner;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;
import picocli.CommandLine.Model.OptionSpec;

/** What every command takes. Hadoop's generic options may stand anywhere after the command. */
final class GeneralOptions extends OptionGroup {
  static final String VERBOSE = "--verbose";

  private final OptionSpec threads =
      text("--threads", "N", "Tasks at once on this machine. Default: all cores.");
  private final OptionSpec properties = repeated("-D", "KEY=VALUE", "Set a configuration key.");
  private final OptionSpec files = repeated("-conf", "FILE", "Load a Hadoop configuration file.");
  private final List<OptionSpec> generic =
      List.of(
          properties,
          files,
          text("-fs", "URI", "The default file system."),
          text("-jt", "HOST:PORT", "The resource manager, or local."),
          text("-libjars", "JARS", "Jars for the class path, such as a format of your own."),
          text("-files", "FILES", "Files to copy to every task."),
          text("-archives", "FILES", "Archives to unpack for every task."),
          text("-tokenCacheFile", "FILE", "Delegation tokens."));

  GeneralOptions() {
    super("General options");
    flag(VERBOSE, "Show Hadoop's log, and a failure's stack trace.");
    add(OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help."));
  }

  void applyTo(Configuration conf) throws IOException {
    refuseWhatHadoopWouldIgnore();
    List<String> arguments = new ArrayList<>();
    for (OptionSpec option : generic) {
      for (String value : allGiven(option)) {
        arguments.addAll(List.of(option.longestName(), value));
      }
    }
    if (!arguments.isEmpty()
        && !new GenericOptionsParser(conf, arguments.toArray(String[]::new)).isParseSuccessful()) {
      throw new UsageException("Hadoop does not understand its options.");
    }
    given(threads, String.class).ifPresent(count -> conf.set(LocalRunner.THREADS, count));
    // Refuses a bad number whether or not this command has a use for it.
    LocalRunner.threads(conf);
  }

  private void refuseWhatHadoopWouldIgnore() {
    for (String property : allGiven(properties)) {
      if (property.indexOf('=') < 1) {
        throw new UsageException("-D takes KEY=VALUE, not \"" + property + "\".");
      }
    }
    for (String file : allGiven(files)) {
      if (!new File(new Path(file).toUri().getPath()).isFile()) {
        throw new UsageException("-conf names " + file + ", which is not a local file.");
      }
    }
  }
}
