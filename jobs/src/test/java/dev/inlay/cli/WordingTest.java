package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.internal.conf.Wording;
import dev.inlay.job.ImportJob;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Schema;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Member;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.slf4j.event.Level;

/** A Java caller reads of methods, a command's user of flags, and a pipeline's of keys. */
public class WordingTest {
  /** Comments, text blocks and characters are matched only to be passed over. */
  private static final Pattern STRING =
      Pattern.compile(
          "(?s)/\\*.*?\\*/|//[^\n]*|\"\"\".*?\"\"\"|'\\\\?.'|\"((?:[^\"\\\\]++|\\\\.)*+)\"");

  private static final DeclaredOptions DECLARED =
      new DeclaredOptions(WordingTest.class.getClassLoader(), Optional.empty());
  private static final List<String> STRINGS = new ArrayList<>();
  private static final Map<String, String> PUBLIC_CLASSES = new HashMap<>();

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @BeforeClass
  public static void readTheLibrary() throws IOException {
    Stream.of(Configuration.class, Level.class)
        .forEach(type -> PUBLIC_CLASSES.put(type.getSimpleName(), type.getName()));
    for (String module : List.of("core", "inputformats", "outputformats", "jobs")) {
      Path root = Path.of("..", module, "src/main/java");
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String name = root.relativize(file).toString().replace(".java", "").replace('/', '.');
          if (name.startsWith("dev.inlay.cli.")) {
            continue;
          }
          if (!name.contains(".internal.")) {
            PUBLIC_CLASSES.put(name.substring(name.lastIndexOf('.') + 1), name);
          }
          STRING
              .matcher(Files.readString(file))
              .results()
              .filter(string -> string.group(1) != null)
              .forEach(string -> STRINGS.add(string.group(1).replace("\\\"", "\"")));
        }
      }
    }
  }

  @Test
  public void theLibrarySpellsNoFlag() {
    assertThat(STRINGS).hasSizeGreaterThan(500);
    assertThat(STRINGS.stream().filter(Pattern.compile("--[a-z]").asPredicate()))
        .as("messages that should name the Java method, as Wording describes")
        .isEmpty();
  }

  @Test
  public void everySettingThatTheLibraryNamesExistsAndHasAFlag() throws ClassNotFoundException {
    Wording flags = Wordings.of(DECLARED, "--", DECLARED.byWord());
    List<MatchResult> mentions =
        Stream.concat(STRINGS.stream(), Wordings.FLAGS.keySet().stream())
            .flatMap(string -> Wording.MENTION.matcher(string).results())
            .filter(
                mention ->
                    mention.group(1).matches(".*(Builder|Options|Mode)\\.\\w+")
                        || Wordings.FLAGS.containsKey(mention.group()))
            .toList();
    assertThat(mentions).hasSizeGreaterThan(100);
    for (MatchResult mention : mentions) {
      List<String> names = new ArrayList<>(List.of(mention.group(1).split("\\.")));
      String member = names.remove(names.size() - 1);
      assertThat(PUBLIC_CLASSES).containsKey(names.get(0));
      names.set(0, PUBLIC_CLASSES.get(names.get(0)));
      Class<?> type = Class.forName(String.join("$", names));
      Member[] members = mention.group(2) == null ? type.getFields() : type.getMethods();
      assertThat(members).as(mention.group()).extracting(Member::getName).contains(member);
      assertThat(flags.apply(mention.group())).as("a flag in Wordings").startsWith("-");
    }
  }

  @Test
  public void everyFlagThatMessagesNameBelongsToACommand() {
    Set<String> flags = new HashSet<>();
    for (String name : Commands.names()) {
      flags.addAll(
          Commands.create(name).parser(name, DECLARED).getCommandSpec().optionsMap().keySet());
    }
    assertThat(Wordings.FLAGS.values()).map(words -> words.split(" ")[0]).isSubsetOf(flags);
  }

  @Test
  public void argumentsBecomeValuesAndOtherTextStays() {
    Wording flags = Wordings.of(DECLARED, "--", DECLARED.byWord());
    assertThat(flags.apply("(InputBuilder.format(\"Ecsv\")), TextInputBuilder.header(false)."))
        .isEqualTo("(--format Ecsv), --no-header.");
    String other =
        "A.csv, $1, Math.abs(), at dev.inlay.input.InputBuilder.type(InputBuilder.java:7)";
    assertThat(flags.apply(other)).isEqualTo(other);
  }

  @Test
  public void quotedDataIsNotReworded() throws IOException {
    for (String cell : List.of("Level.INFO", "set WriteMode.APPEND now", "5'11\"")) {
      Run.of("cat", write("a.csv", "n,m\n" + cell + ",1\n"), "--schema", "n:int,m:int")
          .assertFails(1, cell.replace("\"", ""), "with --type,");
    }
  }

  @Test
  public void aWrongValueOfAnExportsOptionIsNamed() throws IOException {
    File csv = write("a.csv", "n\n1\n");
    File out = new File(temporary.getRoot(), "out");
    Run.of("export", csv, "-o", out, "--compression", "bogus").assertFails(2, "bogus");
    Run.of("export", csv, "-o", out, "--out-quote", "ab").assertFails(2, "'ab'");
    Run.of("export", csv, "-o", out, "--out-quote-mode", "often").assertFails(2, "often");
    assertThat(out).doesNotExist();
  }

  @Test
  public void anOutputKeyThatACommandWillNotReadGivesAWarning() throws IOException {
    File csv = write("a.csv", "n\n1\n");
    assertThat(warnings(csv, "import", "-Dinlay.output.compression=snappy"))
        .containsExactly(
            "warning: inlay.output.compression has no effect on this command. Use --compression.");
    assertThat(warnings(csv, "export", "-Dinlay.output.seperator=;"))
        .singleElement()
        .asString()
        .endsWith("Did you mean \"separator\"?");
    assertThat(warnings(csv, "export", "-Dinlay.output.separator=;")).isEmpty();
    assertThat(warnings(csv, "import", "-Dinlay.output.sync=false")).isEmpty();
  }

  private List<String> warnings(File csv, String command, String key) throws IOException {
    String told = Run.done(command, csv, "-o", temporary.newFolder(), key).err();
    return told.lines().filter(line -> line.startsWith("warning")).toList();
  }

  private File write(String name, String text) throws IOException {
    return Files.writeString(new File(temporary.getRoot(), name).toPath(), text).toFile();
  }

  private static Input.Builder numbers(File csv) {
    return Input.builder(new org.apache.hadoop.fs.Path(csv.getPath()))
        .schema(Schema.parse("n:int"));
  }

  @Test
  public void anErrorNamesWhatEachUserWouldType() throws IOException {
    File csv = write("a.csv", "n\nx\n");
    try (TupleReader rows = numbers(csv).build().open(new Configuration())) {
      assertThatThrownBy(rows::next)
          .hasMessageContainingAll(
              "InputBuilder.type()", "InputBuilder.onError(CONTROLLED or LENIENT)");
    }
    Run.of("cat", csv, "--schema", "n:int")
        .assertFails(1, "with --type,", "use --on-error controlled or lenient.");
    assertThatThrownBy(() -> new Inlay().call(List.of("info", csv.getPath(), "--skip", "x")))
        .hasMessageStartingWith("--skip ");
    File pipeline =
        write("p.yaml", "assets: {a: {source: a.csv, options: {schema: {n: int}}}, b: {input: a}}");
    Run.of("build", pipeline)
        .assertFails(1, "with options.type,", "use options.on-error controlled or lenient.");
  }

  @Test
  public void aRejectFileIsInTheWordsOfWhoeverRanTheJob() throws IOException {
    File csv = write("a.csv", "n\nx\n1\n");
    File typed = new File(temporary.getRoot(), "typed");
    Run.done(
        "import",
        csv,
        "-o",
        typed,
        "--schema",
        "n:int",
        "--on-error",
        "controlled",
        "--max-errors",
        1);
    assertThat(new File(typed, "_rejects").listFiles()[0]).content().contains("with --type,");

    File called = new File(temporary.getRoot(), "called");
    Input input = numbers(csv).onError(DataPolicy.CONTROLLED).maxErrors(1).build();
    ImportJob.of(input, new org.apache.hadoop.fs.Path(called.getPath()), WriteOptions.defaults())
        .run(new Configuration());
    assertThat(new File(called, "_rejects").listFiles((folder, name) -> !name.startsWith("."))[0])
        .content()
        .contains("with InputBuilder.type(),");
  }
}
