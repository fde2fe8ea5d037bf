package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The packaged jar through bin/inlay, with nothing but Hadoop's client beside it. */
public class LauncherIT {
  private static final Path LAUNCHER = Manual.ROOT.resolve("bin/inlay");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private record Outcome(int status, String out, String err) {}

  private Path home;

  /** A folder that looks like the checkout, where bin/inlay is a link. */
  @Before
  public void makeHome() throws IOException {
    home = folder.newFolder("my home").toPath();
    Files.createSymbolicLink(Files.createDirectory(home.resolve("bin")).resolve("inlay"), LAUNCHER);
    Files.createSymbolicLink(home.resolve("src"), Manual.ROOT.resolve("src"));
  }

  /**
   * The script goes in a file, because this JVM's locale may not be able to pass its characters.
   */
  private Outcome shell(String script) throws Exception {
    File out = folder.newFile();
    File err = folder.newFile();
    Path file = Files.writeString(folder.newFile().toPath(), script);
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-euo", "pipefail", file.toString())
            .directory(home.toFile())
            .redirectOutput(out)
            .redirectError(err);
    builder.environment().put("TMPDIR", Files.createDirectories(home.resolve("tmp")).toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    int status = builder.start().waitFor();
    return new Outcome(status, Files.readString(out.toPath()), Files.readString(err.toPath()));
  }

  private Outcome succeed(String script) throws Exception {
    Outcome outcome = shell(script);
    assertThat(outcome.status()).as("%s%n%s", script, outcome.err()).isZero();
    return outcome;
  }

  @Test
  public void theReadmesCommandsRunAndLeaveNoTemporaryFiles() throws Exception {
    List<String> commands =
        Manual.blocks(Manual.README, "sh").stream()
            .flatMap(block -> block.text().replace("\\\n", "").lines())
            .filter(line -> line.startsWith("bin/inlay "))
            .toList();
    Outcome outcome = succeed(String.join("\n", commands));
    assertThat(outcome.out()).contains("part0000000000.parquet", "2024-03-12  Brisa Bay");
    assertThat(outcome.err())
        .contains("120 rows read, 120 written")
        .doesNotContain("INFO", "WARN", "SLF4J");
    assertThat(home.resolve("tmp")).isEmptyDirectory();
  }

  /** Each session in the page is commands after "$ ", and what they print; "..." is any text. */
  @Test
  public void theTutorialPrintsWhatItShows() throws Exception {
    List<Manual.Block> sessions = Manual.blocks(Manual.ROOT.resolve("docs/tutorial.md"), "console");
    assertThat(sessions).isNotEmpty();
    for (Manual.Block session : sessions) {
      Map<Boolean, List<String>> lines =
          session
              .text()
              .replace("\\\n", "")
              .lines()
              .collect(Collectors.partitioningBy(line -> line.startsWith("$ ")));
      String script =
          lines.get(true).stream()
              .map(line -> line.substring(2))
              .collect(Collectors.joining("\n", "exec 2>&1\n", ""));
      String shown =
          Stream.of(String.join("\n", lines.get(false)).split("\\.\\.\\.", -1))
              .map(Pattern::quote)
              .collect(Collectors.joining(".*", "(?s)", "\n?"));
      assertThat(shell(script).out()).as("%s", session).matches(shown);
    }
  }

  /**
   * The jar leaves parts of its libraries out, which tests on the plain class path would not miss.
   */
  @Test
  public void theJarHasWhatOrcAndArchivesNeed() throws Exception {
    TypeDescription type = TypeDescription.fromString("struct<n:bigint>");
    try (org.apache.orc.Writer orc =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(home.resolve("a.orc").toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(type))) {
      VectorizedRowBatch batch = type.createRowBatch();
      ((LongColumnVector) batch.cols[0]).vector[0] = 7;
      batch.size = 1;
      orc.addRowBatch(batch);
    }
    Outcome outcome =
        succeed(
            """
        bin/inlay export a.orc -o out --as jsonl --compression xz
        "$JAVA_HOME/bin/jar" --create --no-manifest --file a.zip out
        bin/inlay cat a.zip --as csv
        """);
    assertThat(outcome.out()).isEqualTo("n\n7\n");
  }

  @Test
  public void pathsAndOutputAreUtf8InAnyLocale() throws Exception {
    Outcome outcome =
        succeed(
            """
        printf 'größe\\nZoë 😀\\n' > é.csv
        LC_ALL=C bin/inlay import é.csv -o ü --parser robust
        test -d ü
        LC_ALL=xx_XX.UTF-8 bin/inlay cat ü --as csv
        """);
    assertThat(outcome.out()).isEqualTo("größe\nZoë 😀\n");
  }

  @Test
  public void aClosedPipeEndsCatQuietly() throws Exception {
    Outcome outcome =
        succeed("(echo n; seq 200000) > n.csv; bin/inlay cat n.csv --as csv | head -2");
    assertThat(outcome).isEqualTo(new Outcome(0, "n\n1\n", ""));
  }

  @Test
  public void theUsersJavaOptionsWinAndTheArchiveIsUsed() throws Exception {
    String flags =
        succeed(
                "JAVA_OPTS='-XX:+UseSerialGC -Xshare:on -XX:+PrintCommandLineFlags' bin/inlay --version")
            .err();
    assertThat(flags)
        .contains("+UseSerialGC", "SharedArchiveFile")
        .doesNotContain("+UseParallelGC");
  }

  @Test
  public void aWrongCallExitsWithTwo() throws Exception {
    assertThat(shell("bin/inlay import").status()).isEqualTo(2);
  }

  @Test
  public void theJarHoldsNoHadoopAndNothingThatHadoopAlsoBrings() throws IOException {
    try (JarFile jar = new JarFile(Manual.ROOT.resolve("jobs/target/inlay.jar").toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/inlay/shaded/org/apache/avro/Schema.class")
          .filteredOn(
              name -> name.matches("(org/apache|org/slf4j|org/yaml|com/fasterxml|com/google)/.*"))
          .isEmpty();
    }
  }
}
