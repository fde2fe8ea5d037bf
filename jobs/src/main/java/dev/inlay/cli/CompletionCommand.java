package dev.inlay.cli;

import dev.inlay.input.internal.options.DeclaredOptions;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    customSynopsis = "inlay completion",
    description = "The script is for bash: source <(inlay completion).",
    footer = "  inlay completion")
final class CompletionCommand extends Subcommand {
  @Override
  void run(Configuration conf, Console console) throws IOException {
    DeclaredOptions declared = new DeclaredOptions(conf.getClassLoader(), Optional.empty());
    CommandLine all = new CommandLine(CommandSpec.create().name("inlay"));
    for (String name : Commands.names()) {
      CommandLine parser = Commands.create(name).parser(name, declared);
      parser.getCommandSpec().name(name);
      all.addSubcommand(name, parser);
    }
    console.print(AutoComplete.bash("inlay", all));
  }
}
