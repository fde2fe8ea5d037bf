package dev.inlay.cli;

import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.input.spi.Option;
import dev.inlay.internal.conf.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's own options, as picocli's annotations, and its work. List it in {@link Commands}. */
abstract class Subcommand {
  private static final int HELP_WIDTH = 100;
  private static final int HELP_OPTION_WIDTH = 30;

  final GeneralOptions general = new GeneralOptions();
  private final OptionSpec json =
      OptionSpec.builder("--json")
          .type(Boolean.class)
          .arity("0")
          .description("Print the figures and warnings as one JSON object.")
          .build();
  private Wording wording = Wording.JAVA;

  abstract void run(Configuration conf, Console console) throws IOException;

  /** Whether it writes tables, and so has figures to report. */
  boolean writes() {
    return false;
  }

  final boolean printsReport() {
    return writes() && OptionGroup.isGiven(json);
  }

  /** The options that this command shares with others, those of the input last. */
  List<OptionGroup> optionGroups() {
    return List.of();
  }

  /** The {@code inlay.output} keys that it reads beside those of every commit. */
  List<String> outputKeys() {
    return List.of();
  }

  /** What stands before an input option's word where this command's user gives it. */
  String optionPrefix() {
    return "--";
  }

  /** How messages name settings. It is known once there is a {@link #parser}. */
  final Wording wording() {
    return wording;
  }

  final CommandLine parser(String name, DeclaredOptions declared) {
    CommandSpec spec = CommandSpec.forAnnotatedObject(this).name("inlay " + name);
    if (writes()) {
      spec.addOption(json);
    }
    general.addTo(spec, Integer.MAX_VALUE);
    Map<String, Option<?>> words = declared.byWord();
    for (OptionGroup group : optionGroups()) {
      if (group instanceof InputOptions input) {
        // The command's own flags win. A format's option of the same name is left with its key.
        words.keySet().removeIf(word -> spec.optionsMap().containsKey("--" + word));
        words.forEach((word, option) -> input.declare("--" + word, option, declared));
      }
      group.addTo(spec, spec.argGroups().size());
    }
    wording = Wordings.of(declared, optionPrefix(), words);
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
