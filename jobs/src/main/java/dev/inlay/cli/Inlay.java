package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.internal.conf.Wording;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.local.YarnlessClassLoader;
import dev.inlay.job.internal.run.Release;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import picocli.CommandLine;

/**
 * The {@code inlay} command, as {@code bin/inlay} and {@code hadoop jar} run it. The status is 0
 * when done, 1 if the data or the job failed, and 2 if the call was wrong.
 */
public final class Inlay extends Configured implements Tool {
  private final Console console;

  /** A tool that prints to {@link System#out} and {@link System#err}. */
  public Inlay() {
    this(new Console(System.out, System.err, false));
  }

  Inlay(Console console) {
    this.console = console;
  }

  /** Runs a command. It exits the JVM only on failure, because Oozie traps any exit. */
  public static void main(String[] args) {
    boolean verbose = List.of(args).contains(GeneralOptions.VERBOSE);
    Logs.configure(verbose);
    if (List.of(args).contains("-o") || List.of(args).contains("--output")) {
      Preload.start();
    }
    Console console = Console.ofProcess();
    if (Thread.getDefaultUncaughtExceptionHandler() == null) {
      Thread.setDefaultUncaughtExceptionHandler(
          (thread, failure) -> Failures.report(failure, verbose, console));
    }
    int status = new Inlay(console).run(args);
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Runs the command that the first argument names, on a copy of this tool's configuration. */
  @Override
  public int run(String[] args) {
    Inlay tool = fresh();
    try {
      try {
        tool.dispatch(List.of(args));
      } finally {
        console.out().flush();
      }
      return 0;
    } catch (StandardOutput.ClosedPipeException readerHasEnough) {
      return 0;
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      return Failures.report(e, List.of(args).contains(GeneralOptions.VERBOSE), tool.console);
    }
  }

  private Inlay fresh() {
    Inlay tool = new Inlay(console.fresh());
    tool.setConf(getConf());
    return tool;
  }

  /**
   * Runs a command for another program, which gets a failure as an exception and not as a status.
   *
   * @return the figures of each output that the command wrote
   * @throws UsageException if the call was wrong
   */
  public List<JobResult> call(List<String> args) throws IOException {
    Inlay tool = fresh();
    // The causes are left out, because their messages may hold passwords.
    try {
      tool.dispatch(args);
    } catch (UsageException e) {
      throw new UsageException(
          tool.console.reword(Failures.describe(e, args.contains(GeneralOptions.VERBOSE))));
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      throw new IOException(
          tool.console.reword(Failures.describe(e, args.contains(GeneralOptions.VERBOSE))));
    } finally {
      console.out().flush();
    }
    return tool.console.report().results();
  }

  private void dispatch(List<String> args) throws IOException {
    if (args.isEmpty()) {
      throw new UsageException("Name a command.\n\n" + Commands.overview().stripTrailing());
    }
    List<String> rest = args.subList(1, args.size());
    switch (args.get(0)) {
      case "--version", "-V" -> console.print("inlay " + Release.version() + "\n");
      case "--help", "-h", "help" -> {
        if (rest.isEmpty()) {
          console.print(Commands.overview());
        } else {
          execute(rest.get(0), List.of("--help"));
        }
      }
      default -> execute(args.get(0), rest);
    }
  }

  private void execute(String name, List<String> args) throws IOException {
    Subcommand command = Commands.create(name);
    // These say where jobs run. Hadoop would add them only along with YARN's, at the first job.
    Configuration.addDefaultResource("mapred-default.xml");
    Configuration.addDefaultResource("mapred-site.xml");
    Configuration conf = getConf() == null ? new Configuration() : new Configuration(getConf());
    Thread thread = Thread.currentThread();
    ClassLoader callersLoader = thread.getContextClassLoader();
    try {
      // The formats in those jars bring flags of their own, so the jars are loaded first.
      boolean hasJars = Arguments.valueOf(GeneralOptions.JARS, args).isPresent();
      console.wording().set(new Wording(Wordings.FLAGS));
      if (hasJars) {
        GeneralOptions.among(args).applyTo(conf);
      }
      CommandLine parser =
          command.parser(
              name,
              new DeclaredOptions(conf.getClassLoader(), Arguments.valueOf("--format", args)));
      Arguments.parse(parser, args);
      if (parser.isUsageHelpRequested()) {
        console.print(parser.setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF));
        return;
      }
      console.wording().set(command.wording());
      if (!hasJars) {
        command.general.applyTo(conf);
      }
      command.wording().store(conf);
      Set<String> flags = parser.getCommandSpec().optionsMap().keySet();
      if (command.writes()) {
        UnreadKeys.warnings(conf, command.outputKeys(), flags).forEach(console::warn);
      }
      if (LocalRunner.isLocal(conf)) {
        LocalRunner.tuneFileSystem(conf);
        conf.setClassLoader(new YarnlessClassLoader(conf.getClassLoader()));
        thread.setContextClassLoader(conf.getClassLoader());
      }
      try (StandardInput stdin = new StandardInput(conf)) {
        stdin.replaceDashes(parser.getParseResult(), command);
        command.run(conf, console);
      }
      if (command.printsReport()) {
        console.report().print(console.out());
      }
    } catch (CommandLine.ParameterException e) {
      throw new UsageException(Failures.explain(e, name), e);
    } finally {
      thread.setContextClassLoader(callersLoader);
    }
  }
}
