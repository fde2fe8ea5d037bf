package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.text.internal.CsvFormat;
import dev.inlay.tuple.Schema;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Flags, help, pipeline keys and warnings all follow from what formats declare. */
public class DeclaredOptionsTest {
  /** CSV whose only column is named after the options that it was given. It declares none. */
  public static class Undeclared implements Format {
    @Override
    public String name() {
      return "undeclared";
    }

    String column(ReadOptions options) {
      return options.get("arm").orElse("none");
    }

    @Override
    public Schema schema(InputFile file, ReadOptions options) {
      return Schema.parse(column(options) + ":string");
    }

    @Override
    public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
      ReadOptions text = options.with("schema", schema(part.file(), options).toString());
      return new CsvFormat().open(part, columns, text);
    }
  }

  /** The same with declarations, of which {@code limit} clashes with a flag of {@code cat}. */
  public static final class Declared extends Undeclared {
    enum Arm {
      BLUE,
      RED
    }

    private static final Option<Arm> ARM =
        Option.choice("arm", Arm.class, "Takes 100% of an arm.").withDefault("blue");
    private static final Option<List<String>> TAGS = Option.texts("tag", "T", "A tag.");
    private static final Option<Integer> LIMIT = Option.count("limit", "A limit.").withDefault("0");

    @Override
    public String name() {
      return "declared";
    }

    @Override
    public List<Option<?>> options() {
      return List.of(ARM, TAGS, LIMIT);
    }

    @Override
    String column(ReadOptions options) {
      return options.get(ARM) + String.join("_", options.get(TAGS)) + options.get(LIMIT);
    }
  }

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private File csv;

  @Before
  public void writeRows() throws IOException {
    csv = file("a.csv", "id\n1\n");
  }

  private File file(String name, String text) throws IOException {
    return Files.writeString(new File(temporary.getRoot(), name).toPath(), text).toFile();
  }

  private File jarThatRegisters(Class<? extends Format> format) throws IOException {
    File jar = new File(temporary.getRoot(), format.getSimpleName() + ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar.toPath()))) {
      out.putNextEntry(new ZipEntry("META-INF/services/" + Format.class.getName()));
      out.write(format.getName().getBytes(StandardCharsets.UTF_8));
    }
    return jar;
  }

  private File pipeline(String source, String options) throws IOException {
    return file(
        "pipeline.yaml",
        "assets:\n  raw:\n    source: %s\n    options: %s\n  copy:\n    input: raw\n"
            .formatted(source, options));
  }

  private String builtHeader() {
    File copy = new File(temporary.getRoot(), "out/copy");
    return Run.done("cat", copy, "--as", "csv").out().lines().findFirst().orElseThrow();
  }

  @Test
  public void aDeclaredOptionIsAFlagWithHelp() throws IOException {
    File jar = jarThatRegisters(Declared.class);
    File rows = file("a.declared", "x\n1\n");
    Run run = Run.done("cat", "--arm", "red", rows, "--tag", "a", "--tag", "b", "-libjars", jar);
    assertThat(run.out()).startsWith("REDa_b0\n");
    assertThat(run.err()).isEmpty();
    assertThat(Run.done("info", "-libjars=" + jar, "--help").out())
        .containsPattern("--arm blue\\|red +Takes 100% of an arm. Default: blue.")
        .containsPattern("cds,\\s+declared");
    assertThat(Run.done("cat", csv, "--format", Declared.class.getName(), "--arm", "red").out())
        .startsWith("RED0\n");
    Run.of("cat", rows, "-libjars", jar, "--arm", "green")
        .assertFails(2, "--arm", "[blue, red]", "green");
    Run.of("cat", csv, "--arm", "red").assertFails(2, "Unknown option");
  }

  @Test
  public void aCommandKeepsItsOwnFlagAndTheFormatItsKey() {
    String format = Declared.class.getName();
    assertThat(Run.done("cat", csv, "--format", format, "--limit", 7).out()).startsWith("BLUE0");
    assertThat(Run.done("cat", csv, "--format", format, "-D", "inlay.input.limit=7").out())
        .startsWith("BLUE7");
    assertThat(Run.done("info", csv, "--format", format, "--limit", 7).out()).contains("BLUE7");
    Run.of("cat", csv, "--format", format, "-D", "inlay.input.limit=x")
        .assertFails(2, "-D inlay.input.limit");
  }

  @Test
  public void aPipelineTakesTheOptionsOfAFormatFoundByExtension() throws IOException {
    file("a.declared", "x\n1\n");
    File jar = jarThatRegisters(Declared.class);
    Run.done("build", "-libjars", jar, pipeline("a.declared", "{arm: red, tag: [a, b]}"));
    assertThat(builtHeader()).isEqualTo("REDa_b0");
    Run.of("build", "-libjars", jar, pipeline("a.declared", "{amr: red}"))
        .assertFails(2, "line 4", "\"amr\" has no meaning", "arm");
    Run.of("build", "-libjars", jar, pipeline("a.declared", "{arm: green}"))
        .assertFails(2, "options.arm", "green");
  }

  @Test
  public void aFormatThatDeclaresNothingTakesAnyOptionInSilence() throws IOException {
    File rows = file("a.undeclared", "x\n1\n");
    File jar = jarThatRegisters(Undeclared.class);
    Run run = Run.done("cat", rows, "-libjars", jar, "-D", "inlay.input.arm=red", "--hdu", 1);
    assertThat(run.out()).startsWith("red\n");
    assertThat(run.err()).isEmpty();
    assertThat(Run.done("build", "-libjars", jar, pipeline("a.undeclared", "{arm: red}")).err())
        .doesNotContain("warning");
    assertThat(builtHeader()).isEqualTo("red");
  }

  @Test
  public void aMisspeltOptionGivesAWarningWithTheLikelyName() throws IOException {
    String warning =
        "There is no input option \"seperator\", so it has no effect. Did you mean \"separator\"?";
    assertThat(Run.done("cat", csv, "-D", "inlay.input.seperator=;").err()).contains(warning);
    Input input = Input.of(new Path(csv.getPath())).with("seperator", ";").with("zzzzzz", "1");
    try (TupleReader rows = input.open(new Configuration())) {
      assertThat(rows.warnings())
          .containsExactly(warning, "There is no input option \"zzzzzz\", so it has no effect.");
    }
  }

  @Test
  public void anOptionOfAnotherFormatIsNamedAsEachUserGaveIt() throws IOException {
    assertThat(Run.done("cat", csv, "--hdu", 1).err())
        .isEqualTo("warning: --hdu has no effect on csv input.\n");
    assertThat(Run.done("build", pipeline("a.csv", "{hdu: 1}")).err())
        .contains("warning: options.hdu has no effect on csv input.");
    Input input = Input.of(new Path(csv.getPath())).with("hdu", "1");
    try (TupleReader rows = input.open(new Configuration())) {
      assertThat(rows.warnings())
          .containsExactly("TupleFitsInputFormat.Builder.hdu() has no effect on csv input.");
    }
  }

  @Test
  public void anOptionThatSomeOfTheInputOrTheOutputUsesGivesNoWarning() {
    File dataset = new File(temporary.getRoot(), "dataset");
    Run.done("import", csv, "-o", dataset);
    assertThat(Run.done("cat", dataset, "--trim").err())
        .contains("--trim has no effect on parquet");
    assertThat(Run.done("cat", dataset, csv, "--trim").err()).isEmpty();
    File export = new File(temporary.getRoot(), "export");
    assertThat(
            Run.done("export", dataset, "-o", export, "--no-header", "-D", "inlay.input.null=NA")
                .err())
        .doesNotContain("warning");
    assertThat(new File(export, "part-00000.csv")).hasContent("1\n");
  }

  @Test
  public void aValueIsRefusedBeforeItsFileIsRead() throws IOException {
    Input input = Input.of(new Path(file("a.fits", "no FITS").getPath())).with("charset", "none");
    assertThatThrownBy(() -> input.schema(new Configuration()))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("InputBuilder.charset() (inlay.input.charset): ");
  }
}
