package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Builds the example format into a jar of its own, and gives that to commands with -libjars. */
public class CustomFormatTest {
  private static final String EXAMPLE = "../src/examples/custom-format/src/main/";
  private static final int SPECTRA = 60;

  @ClassRule public static final TemporaryFolder TEMPORARY = new TemporaryFolder();
  private static File jar;

  @BeforeClass
  public static void buildTheJar() throws IOException {
    String classes = TEMPORARY.newFolder().toString();
    String sources = EXAMPLE + "java/com/example/spectra/";
    jar = new File(TEMPORARY.getRoot(), "spectra.jar");
    tool(
        "javac",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        sources + "SpectraFormat.java",
        sources + "SpectraReader.java",
        EXAMPLE + "java/com/example/pairs/PairsFormat.java");
    tool("jar", "cf", jar.toString(), "-C", classes, ".", "-C", EXAMPLE + "resources", ".");
  }

  private static void tool(String name, String... args) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }

  /** Ids count down to -1, which is a bad record. */
  private static File spectra(String name) throws IOException {
    File file = new File(TEMPORARY.getRoot(), name);
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file.toPath()))) {
      out.writeInt(2);
      for (int id = SPECTRA - 1; id >= -1; id--) {
        out.writeLong(id);
        out.writeDouble(id / 4.0);
        out.writeFloat(id);
        out.writeFloat(0.5f);
      }
    }
    return file;
  }

  @Test
  public void aRegisteredFormatIsFoundByExtensionAndImportedInSplits() throws IOException {
    File dataset = new File(TEMPORARY.getRoot(), "dataset");
    Run.done(
        "import",
        "-libjars",
        jar,
        "-D",
        "mapreduce.input.fileinputformat.split.maxsize=250",
        spectra("a.spectra"),
        "--index",
        "id",
        "--rows-per-partition",
        25,
        "--on-error",
        "controlled",
        "--max-errors",
        1,
        "-o",
        dataset);

    assertThat(Run.done("cat", dataset, "--as", "jsonl").out().lines())
        .containsExactlyElementsOf(
            IntStream.range(0, SPECTRA)
                .mapToObj(
                    id ->
                        "{\"id\":%d,\"redshift\":%s,\"flux\":[%d.0,0.5]}"
                            .formatted(id, id / 4.0, id))
                .toList());
    assertThat(new File(dataset, "_rejects").listFiles())
        .singleElement()
        .satisfies(
            file -> assertThat(file).content().contains("\"record\":61,", "\"offset\":1444"));
  }

  @Test
  public void aFormatIsFoundByItsClassOnlyWithItsJar() throws IOException {
    String format = "com.example.spectra.SpectraFormat";
    File file = spectra("a.dat");
    Run keys =
        Run.done(
            "cat",
            "-libjars",
            jar,
            file,
            "--format",
            format,
            "--columns",
            "redshift",
            "--as",
            "csv",
            "--limit",
            2);
    assertThat(keys.out().lines()).containsExactly("redshift", "14.75", "14.5");
    assertThat(Run.of("cat", file, "--format", format).err()).contains(format, "-libjars");
  }

  private static File write(String name, String text) throws IOException {
    return Files.writeString(new File(TEMPORARY.getRoot(), name).toPath(), text).toFile();
  }

  private static File gzip(String name, byte[] content) throws IOException {
    File file = new File(TEMPORARY.getRoot(), name);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file.toPath()))) {
      out.write(content);
    }
    return file;
  }

  @Test
  public void aCompressedFileIsReadWholeAndACutOneIsRefused() throws IOException {
    byte[] content = Files.readAllBytes(spectra("b.spectra").toPath());
    File dataset = new File(TEMPORARY.getRoot(), "unpacked");
    Run.done(
        "import",
        "-libjars",
        jar,
        "-D",
        "mapreduce.input.fileinputformat.split.maxsize=50",
        gzip("b.spectra.gz", content),
        "--index",
        "id",
        "--on-error",
        "lenient",
        "-o",
        dataset);
    assertThat(Run.done("cat", dataset, "--as", "jsonl").out().lines())
        .hasSize(SPECTRA)
        .endsWith("{\"id\":59,\"redshift\":14.75,\"flux\":[59.0,0.5]}");

    File cut = gzip("cut.spectra.gz", Arrays.copyOf(content, content.length - 2));
    assertThat(Run.of("cat", "-libjars", jar, cut, "--columns", "redshift").err())
        .contains("truncated", "spectrum 61");
  }

  @Test
  public void cellsWidenAndGainAColumnPastTheSample() throws IOException {
    String lines =
        IntStream.range(0, 40_000)
            .mapToObj(n -> "n=" + n + (n == 30_500 ? " v=0.5 late=2024-05-01" : " v=1"))
            .collect(Collectors.joining("\n"));
    File pairs = gzip("log.pairs.gz", lines.getBytes(UTF_8));
    File dataset = new File(TEMPORARY.getRoot(), "log");
    assertThat(Run.done("import", "-libjars", jar, pairs, "--index", "n", "-o", dataset).err())
        .contains("\"v\" was widened to double", "\"late\" was added");
    assertThat(Run.done("cat", dataset, "--as", "csv").out().lines())
        .hasSize(40_001)
        .startsWith("n,v,late", "0,1.0,")
        .contains("30500,0.5,2024-05-01");

    File pipeline =
        write(
            "log.yaml",
            """
      root: logs
      assets:
        log:
          source: log.pairs.gz
        kept:
          input: log
          steps:
            - filter: n == 30500
      """);
    assertThat(Run.of("build", "-libjars", jar, pipeline).err()).contains("[late] past its sample");
    write(
        "log.yaml",
        Files.readString(pipeline.toPath())
            .replace("pairs.gz", "pairs.gz\n    options: {type: {late: date}}"));
    Run.done("build", "-libjars", jar, pipeline);
    assertThat(
            Run.done("cat", new File(TEMPORARY.getRoot(), "logs/kept"), "--as", "csv")
                .out()
                .lines())
        .containsExactly("n,v,late", "30500,0.5,2024-05-01");
  }

  @Test
  public void whatOneFormatFindsDoesNotWidenAnother() throws IOException {
    String huge = "9".repeat(25);
    File pairs =
        gzip("huge.pairs.gz", ("n=1 v=1\n".repeat(10_000) + "n=2 v=" + huge).getBytes(UTF_8));
    File both = new File(TEMPORARY.getRoot(), "both");
    Run run =
        Run.done("import", "-libjars", jar, pairs, write("more.csv", "v,n\n4,3\n"), "-o", both);
    assertThat(run.err()).containsOnlyOnce("was widened");
    assertThat(Run.done("cat", both, "--as", "csv").out().lines())
        .hasSize(10_003)
        .contains("2," + huge, "3,4");
  }

  @Test
  public void aDeclaredOptionIsAFlagAndAPipelineKey() throws IOException {
    File file = gzip("c.spectra.gz", Files.readAllBytes(spectra("c.spectra").toPath()));
    String scaled = "{\"id\":59,\"redshift\":14.75,\"flux\":[236.0,2.0]}";
    Run flagged =
        Run.done("cat", "-libjars", jar, file, "--flux-scale", 4, "--as", "jsonl", "--limit", 1);
    assertThat(flagged.out().lines()).containsExactly(scaled);
    assertThat(flagged.err()).isEmpty();
    assertThat(Run.of("cat", "-libjars", jar, file, "--flux-scale", "much").err())
        .contains("--flux-scale", "much");

    File pipeline =
        write(
            "pipeline.yaml",
            """
      root: built
      assets:
        night:
          source: c.spectra.gz
          options: {flux-scale: 4, on-error: lenient}
        kept:
          input: night
          steps:
            - filter: id >= 0
      """);
    Run.done("build", "-libjars", jar, pipeline);
    assertThat(
            Run.done("cat", new File(TEMPORARY.getRoot(), "built/kept"), "--as", "jsonl")
                .out()
                .lines())
        .hasSize(SPECTRA)
        .startsWith(scaled);
  }
}
