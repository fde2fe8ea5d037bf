package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.job.internal.local.LocalRunner;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.GenericOptionsParser;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What every command takes. Hadoop's generic options may stand anywhere after the command. */
final class GeneralOptions extends OptionGroup {
  static final String VERBOSE = "--verbose";
  static final String JARS = "-libjars";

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
          text(JARS, "JARS", "Jars for the class path, such as a format of your own."),
          text("-files", "FILES", "Files to copy to every task."),
          text("-archives", "FILES", "Archives to unpack for every task."),
          text("-tokenCacheFile", "FILE", "Delegation tokens."));

  GeneralOptions() {
    super("General options");
    flag(VERBOSE, "Show Hadoop's log, and a failure's stack trace.");
    add(OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help."));
  }

  /** Picks these options out of a command's arguments, and leaves the others unjudged. */
  static GeneralOptions among(List<String> args) {
    GeneralOptions general = new GeneralOptions();
    CommandSpec spec = CommandSpec.create();
    general.addTo(spec, 0);
    Arguments.parse(
        new CommandLine(spec).setUnmatchedArgumentsAllowed(true).setExpandAtFiles(false), args);
    return general;
  }

  void applyTo(Configuration conf) throws IOException {
    checkGenericOptions();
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
    conf.setBoolean(Job.USED_GENERIC_PARSER, true);
    given(threads, String.class).ifPresent(count -> conf.set(LocalRunner.THREADS, count));
    // Refuses a bad number whether or not this command has a use for it.
    LocalRunner.threads(conf);
  }

  /** Hadoop would ignore these mistakes, or fail on them much later. */
  private void checkGenericOptions() {
    for (String property : allGiven(properties)) {
      if (property.indexOf('=') < 1) {
        throw new UsageException("-D takes KEY=VALUE, not \"" + property + "\".");
      }
    }
    for (String file : allGiven(files)) {
      if (!new File(new Path(file).toUri().getPath()).isFile()) {
        throw new UsageException("-conf names " + file + ", which is not a local file.");
      }
      try {
        Configuration alone = new Configuration(false);
        alone.addResource(new Path(file));
        // Resources are parsed on first use.
        alone.size();
      } catch (RuntimeException e) {
        String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
        throw new UsageException(file + " is not a Hadoop configuration in XML: " + reason, e);
      }
    }
  }
}
