package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Turns the argument {@code -} into a temporary file, since planning and tasks read an input more
 * than once.
 */
final class StandardInput implements Closeable {
  /** What a bare {@code -} is parsed as. A file of that name is {@code ./-}. */
  static final Path DASH = new Path("stdio", null, "/-");

  private final Configuration conf;
  private @Nullable Scratch scratch;

  StandardInput(Configuration conf) {
    this.conf = conf;
  }

  void replaceDashes(CommandLine.ParseResult parsed, Subcommand command) throws IOException {
    for (OptionSpec option : parsed.matchedOptions()) {
      if (DASH.equals(option.getValue()) && !(command instanceof ExportCommand)) {
        throw new UsageException(
            "Only export writes to standard output. For a folder named -, give "
                + option.longestName()
                + " ./-.");
      }
    }
    for (CommandLine.Model.PositionalParamSpec argument : parsed.matchedPositionalsSet()) {
      Object value = argument.getValue();
      if (value instanceof List<?> several && several.contains(DASH)) {
        List<Object> replaced = new ArrayList<>();
        for (Object each : several) {
          replaced.add(DASH.equals(each) ? copy(parsed, command) : each);
        }
        argument.setValue(replaced);
      } else if (DASH.equals(value)) {
        argument.setValue(copy(parsed, command));
      }
    }
  }

  private Path copy(CommandLine.ParseResult parsed, Subcommand command) throws IOException {
    if (scratch != null
        || command.optionGroups().stream().noneMatch(InputOptions.class::isInstance)) {
      throw new UsageException(
          "Only one INPUT can be standard input, and no DIR. For a file named -, give ./-.");
    }
    for (String flag : List.of("--incremental", "--resume", "--file-list")) {
      if (parsed.hasMatchedOption(flag)) {
        throw new UsageException(
            "Standard input has no name or folder, so it does not go with " + flag + ".");
      }
    }
    Configuration prepared = JobRunner.prepare(conf);
    scratch = new Scratch(prepared);
    Path file = new Path(scratch.folder(), PathText.STANDARD_INPUT);
    try (OutputStream out = Store.of(file, prepared).create(file)) {
      System.in.transferTo(out);
    }
    return file;
  }

  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
    }
  }
}
