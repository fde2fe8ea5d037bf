package dev.inlay.cli;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A command's own options, as picocli's annotations, and its work. List it in {@link Commands}. */
abstract class Subcommand {
  private static final int HELP_WIDTH = 100;
  private static final int HELP_OPTION_WIDTH = 30;

  final GeneralOptions general = new GeneralOptions();

  abstract void run(Configuration conf, Console console) throws IOException;

  /** The options that this command shares with others. */
  List<OptionGroup> optionGroups() {
    return List.of();
  }

  final CommandLine parser(String name) {
    CommandSpec spec = CommandSpec.forAnnotatedObject(this).name("inlay " + name);
    for (OptionGroup group : optionGroups()) {
      group.addTo(spec);
    }
    general.addTo(spec);
    spec.usageMessage()
        .header(Commands.summary(name), "")
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .footerHeading("%nExamples:%n")
        .width(HELP_WIDTH)
        .longOptionsMaxWidth(HELP_OPTION_WIDTH);
    return new CommandLine(spec)
        .registerConverter(Path.class, Arguments::path)
        .setCaseInsensitiveEnumValuesAllowed(true)
        // A file's name may start with @.
        .setExpandAtFiles(false);
  }
}
