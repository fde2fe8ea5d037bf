package dev.inlay.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.Manual;
import dev.inlay.asset.DatasetFunction;
import dev.inlay.cli.Run;
import dev.inlay.dataset.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Holds the names that users' scripts, pipelines and configurations have in them. */
public class ReleasedNamesTest {
  /** Stops a call once it has been parsed, so that no command runs. */
  private static final String UNKNOWN = "--no-such-flag";

  @Rule public final TemporaryFolder temp = new TemporaryFolder();

  /** The class that pipeline-keys.txt names. */
  public static final class First implements DatasetFunction {
    @Override
    public Dataset apply(List<Dataset> inputs) {
      return inputs.get(0);
    }
  }

  @Test
  public void everyCommandTakesItsArguments() throws IOException {
    assertThat(Release.lines("names/commands.txt"))
        .hasSize(14)
        .allSatisfy(call -> assertThat(isParsed(call)).as(call).isTrue());
  }

  @Test
  public void helpAndVersionNeedNoCommand() {
    assertThat(List.of("help", "--help", "-h"))
        .allSatisfy(word -> assertThat(Run.done(word).out()).contains("import", "rename"));
    assertThat(List.of("--version", "-V"))
        .allSatisfy(word -> assertThat(Run.done(word).out()).startsWith("inlay "));
  }

  @Test
  public void everyFlagIsTakenAsItWas() throws IOException {
    Map<String, String> calls = new HashMap<>();
    Release.lines("names/commands.txt").forEach(call -> calls.put(call.split(" ")[0], call));
    List<String> flags = Release.lines("names/flags.txt");
    List<String> changed = new ArrayList<>();
    for (String line : flags) {
      String[] words = line.split(" ");
      if (!takes(calls.get(words[0]), words[1], words[2])) {
        changed.add(line);
      }
    }

    assertThat(flags).hasSize(455);
    assertThat(changed).as("released flags that are gone or changed").isEmpty();
  }

  @Test
  public void aFlagThatIsGoneOrChangedWouldBeNoticed() {
    assertThat(takes("cat IN", "--gone", "switch")).isFalse();
    assertThat(takes("cat IN", "--gone", "value")).isFalse();
    assertThat(takes("cat IN", "--separator", "switch")).isFalse();
    assertThat(takes("cat IN", "--trim", "value")).isFalse();
  }

  @Test
  public void everyPipelineKeyIsTakenAndAMisspeltOneIsNot() throws IOException {
    assertThat(Release.lines("names/pipeline-keys.txt"))
        .hasSize(47)
        .allSatisfy(
            line -> {
              String[] words = line.split(" ", 2);
              Run run = readPipeline(words[0], words[1]);
              assertThat(run.err()).as(line).isEmpty();
              assertThat(run.status()).as(line).isZero();
              assertThat(readPipeline(words[0], words[1] + ", misspelt: 1").err())
                  .as(line)
                  .isNotEmpty();
            });
  }

  /** {@code ConfigurationKeysTest} holds each key on that page to the source. */
  @Test
  public void everyConfigurationKeyIsStillASetting() throws IOException {
    String page = Files.readString(Manual.ROOT.resolve("docs/configuration.md"));
    String settings = page.substring(0, page.indexOf("## Set by Inlay"));
    List<String> keys = Release.lines("names/configuration-keys.txt");

    assertThat(keys).hasSize(72);
    assertThat(keys.stream().filter(key -> !settings.contains("`" + key + "`")))
        .as("released keys that docs/configuration.md no longer offers")
        .isEmpty();
  }

  private static boolean takes(String call, String flag, String kind) {
    String command = call.split(" ")[0];
    if (flag.equals("-h") || flag.equals("--help")) {
      return run(command + " " + flag).out().contains("Usage: inlay " + command);
    }
    if (kind.equals("switch")) {
      return isParsed(call + " " + flag);
    }
    return run(command + " " + UNKNOWN + " " + flag)
        .err()
        .contains("Missing required parameter for");
  }

  /** Whether the parser objects to nothing but a flag that is put after the command. */
  private static boolean isParsed(String call) {
    return run(call.replaceFirst(" ", " " + UNKNOWN + " "))
        .err()
        .contains("Unknown option: '" + UNKNOWN + "'\n");
  }

  private static Run run(String call) {
    return Run.of((Object[]) call.split(" "));
  }

  private Run readPipeline(String place, String entries) throws IOException {
    String yaml =
        switch (place) {
          case "file" -> "{assets: {rows: {source: a.csv}}, %s}";
          case "source" -> "assets: {rows: {%s}}";
          case "options" -> "assets: {rows: {source: a.csv, options: {%s}}}";
          case "asset" -> withAsset("%s");
          case "step" -> withAsset("input: rows, steps: [{%s}]");
          default -> withAsset("input: rows, steps: [{" + place + ": {%s}}]");
        };
    Path file = temp.getRoot().toPath().resolve("pipeline.yaml");
    Files.writeString(file, yaml.formatted(entries));
    return Run.of("build", file, "--mermaid");
  }

  private static String withAsset(String entries) {
    return "assets: {rows: {source: a.csv}, made: {" + entries + "}}";
  }
}
