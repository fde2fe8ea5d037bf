package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.job.internal.local.LocalRunner;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.Test;

/** Help, mistakes, and the way from flags to options. */
public class CallsTest {
  private static final String EXAMPLE = "../src/examples/weather.csv";
  private static final DeclaredOptions DECLARED =
      new DeclaredOptions(CallsTest.class.getClassLoader(), Optional.empty());

  private static ReadOptions inputOptions(String... args) {
    Subcommand info = Commands.create("info");
    info.parser("info", DECLARED)
        .parseArgs(Stream.concat(Stream.of("a.csv"), Stream.of(args)).toArray(String[]::new));
    InputOptions options = (InputOptions) info.optionGroups().get(0);
    return options.input(List.of()).options(new Configuration(false));
  }

  @Test
  public void everyCommandHasHelpWhoseExamplesParse() {
    for (String name : Commands.names()) {
      assertThat(Run.done("--help").out()).contains("  " + name + " ");
      String help = Run.done(name, "--help").out();
      List<String> examples = help.substring(help.indexOf("Examples:")).lines().skip(1).toList();
      assertThat(examples).isNotEmpty();
      for (String example : examples) {
        Commands.create(name)
            .parser(name, DECLARED)
            .parseArgs(Stream.of(example.strip().split(" ", -1)).skip(2).toArray(String[]::new));
      }
    }
  }

  @Test
  public void theManualNamesEveryOption() throws IOException {
    Map<String, String> ownPages = Map.of("export", "text-output", "sky", "sky", "extend", "sky");
    for (String name : Commands.names()) {
      String manual = page("commands") + page(ownPages.getOrDefault(name, "commands"));
      assertThat(Commands.create(name).parser(name, DECLARED).getCommandSpec().options())
          .allMatch(option -> Arrays.stream(option.names()).anyMatch(manual::contains));
    }
  }

  private static String page(String name) throws IOException {
    return Files.readString(new File("../docs/" + name + ".md").toPath());
  }

  @Test
  public void aWrongCallSaysWhatWouldBeRight() {
    Run.of().assertFails(2, "import", "verify");
    Run.of("improt").assertFails(2, "improt", "import");
    Run.of("-D", "a=b", "cat").assertFails(2, "command comes first");
    Run.of("import", EXAMPLE).assertFails(2, "--output", "inlay import --help");
    Run.of("import", EXAMPLE, "-o", "").assertFails(2, "empty");
    Run.of("import", EXAMPLE, "-o", "x", "--append", "--overwrite").assertFails(2, "not both");
    Run.of("cat", EXAMPLE, "--limt", 1).assertFails(2, "Did you mean --limit");
    Run.of("cat", EXAMPLE, "--limit", -1).assertFails(2, "--limit", "-1");
    Run.of("cat", EXAMPLE, "--skip", "two").assertFails(2, "--skip", "two");
    Run.of("cat", EXAMPLE, "--on-error", "go").assertFails(2, "--on-error", "lenient");
    Run.of("cat", EXAMPLE, "--as", "xml").assertFails(2, "xml", "jsonl");
    Run.of("cat", EXAMPLE, "--type", "day").assertFails(2, "COLUMN=TYPE");
    Run.of("cat", EXAMPLE, "--threads", 0).assertFails(2, "--threads");
    Run.of("cat", EXAMPLE, "-D", "key").assertFails(2, "KEY=VALUE");
    Run.of("cat", EXAMPLE, "-conf", "absent.xml").assertFails(2, "absent.xml");
    Run.of("cat", EXAMPLE, "-conf", EXAMPLE).assertFails(2, "weather.csv is not a Hadoop");
    Run.of("cat", "odd:/a.csv", "-D", "fs.odd.impl=Absent").assertFails(1, "Absent", "-libjars");
    Run.of("cat", EXAMPLE, "--from", "a").assertFails(2, "weather.csv", "--index");
  }

  @Test
  public void onlyVerboseAddsAStackTrace() {
    Run.of("cat", "absent.csv").assertFails(1, "absent.csv does not exist");
    assertThat(Run.of("cat", "absent.csv", "--verbose").err()).contains("  at dev.inlay.");
  }

  @Test
  public void aMessageShowsNoPasswordAndCannotDriveTheTerminal() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Failures.report(
        new IOException("ftp://me:s3@cret@host/a: \033[2J"),
        false,
        new Console(OutputStream.nullOutputStream(), new PrintStream(err, true, UTF_8), true));
    assertThat(err.toString(UTF_8)).isEqualTo("inlay: ftp://host/a: \\u001b[2J\n");
  }

  @Test
  public void flagsBecomeTheInputsOptions() {
    ReadOptions options =
        inputOptions(
            "--separator",
            "\t",
            "--null",
            "a,b",
            "--null",
            "-999",
            "--null",
            "",
            "--columns",
            "id, \"a, \"\"b\"\"\",5\" disk",
            "--type",
            "g mag=decimal(9,2)",
            "--type",
            "a=b=long not null",
            "--trim");
    assertThat(options.stored()).containsOnlyKeys("separator", "null", "columns", "types", "trim");
    assertThat(options.get("separator")).contains("\t");

    assertThat(options.getList("null")).containsExactly("a,b", "-999", "");
    assertThat(options.getList("columns")).containsExactly("id", "a, \"b\"", "5\" disk");
    assertThat(options.get("types")).contains("g mag:decimal(9,2),a=b:long not null");
    assertThat(options.getBoolean("trim", false)).isTrue();
  }

  @Test
  public void genericOptionsStandAnywhereAfterTheCommand() {
    assertThat(
            Run.done("cat", "-D", "inlay.input.columns=day", EXAMPLE, "--limit", 0, "--as", "csv")
                .out())
        .isEqualTo("day\n");
    assertThat(
            Run.done("cat", EXAMPLE, "--limit", 0, "--as", "csv", "-Dinlay.input.columns=note")
                .out())
        .isEqualTo("note\n");
  }

  @Test
  public void asAToolItUsesItsConfigurationAndLeavesItAlone() throws Exception {
    Configuration conf = new Configuration();
    conf.set("inlay.input.columns", "day");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Tool tool = new Inlay(new Console(out, System.err, false));
    assertThat(
            ToolRunner.run(
                conf,
                tool,
                new String[] {"cat", EXAMPLE, "--limit", "1", "--as", "csv", "--threads", "1"}))
        .isZero();
    assertThat(out.toString(UTF_8)).isEqualTo("day\n2024-03-01\n");
    assertThat(conf.get(LocalRunner.THREADS)).isNull();
  }
}
