package dev.inlay.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.Test;

/** What users get from {@code mvn install -Prelease}, which runs here in a copy of the checkout. */
public class ReleaseClusterTest {
  private static final String VERSION = System.getProperty("project.version");

  private static Path checkout;
  private static Path repository;

  @BeforeClass
  public static void install() throws Exception {
    checkout = Project.emptyFolder("checkout");
    copySources(Project.ROOT, checkout);
    repository = Project.emptyFolder("repository");
    Path usual = Path.of(System.getProperty("maven.repository"));
    linkAllBut("dev", usual, repository);
    linkAllBut("inlay", usual.resolve("dev"), repository.resolve("dev"));
    maven(checkout, "-Dquick", "-Dmaven.test.skip", "-Prelease", "install");
  }

  @Test
  public void theArchiveRunsAnywhereAndThroughALink() throws Exception {
    Path place = Project.emptyFolder("Q1, 50% [final] é");
    Path archive = checkout.resolve("src/release/target/inlay-" + VERSION + ".tar.gz");
    Program.run("tar", "-xzf", archive.toString(), "-C", place.toString());
    Path release = place.resolve("inlay-" + VERSION);
    Path link = place.resolve("inlay");
    Files.createSymbolicLink(link, place.relativize(release.resolve("bin/inlay")));

    String summary =
        Program.run(
            link.toString(),
            "import",
            release + "/src/examples/weather.csv",
            "--output=" + place.resolve("weather"),
            "--index=station,day",
            "-conf",
            Project.ROOT + "/hadoop-conf/local/inlay-site.xml");

    assertThat(summary).contains("120 rows read, 120 written").doesNotContain("Building");
    assertThat(release.resolve("hadoop-conf/cluster/inlay-site.xml")).exists();
    assertThat(release.resolve("src/oozie/import/workflow.xml")).exists();
    assertThat(release.resolve("NOTICE")).content(UTF_8).contains("Inlay bundles", "Apache Avro");
    assertThat(release.resolve("licenses/THIRD-PARTY.txt")).content(UTF_8).contains("zstd-jni");
    assertThat(release.resolve("licenses/zstd-jni/LICENSE")).isNotEmptyFile();
    assertThat(release.resolve("licenses/slf4j/LICENSE")).isNotEmptyFile();
  }

  @Test
  public void theLibrariesComeWithSourcesAndJavadoc() throws IOException {
    String jar = "dev/inlay/inlay-inputformats/%1$s/inlay-inputformats-%1$s".formatted(VERSION);
    assertThat(entries(jar + "-sources.jar")).contains("dev/inlay/input/Input.java");
    assertThat(entries(jar + "-javadoc.jar"))
        .contains("dev/inlay/input/Input.html")
        .noneMatch(name -> name.contains("/internal/"));
  }

  @Test
  public void theEmbeddingExampleBuildsAndRunsOnYarn() throws Exception {
    Path example = checkout.resolve("src/examples/embedding");
    assertThat(maven(example, "package")).contains("Tests run: 2, Failures: 0, Errors: 0");
    Cluster cluster = Cluster.shared();
    org.apache.hadoop.fs.Path data = cluster.upload(example.resolve("data"));
    org.apache.hadoop.fs.Path totals = data.suffix("-totals");

    List<String> paths = List.of(data + "/us.csv", data + "/de.csv", totals.toString());
    cluster
        .hadoopJar(example.resolve("target/sales.jar"), List.of(), paths, Map.of())
        .awaitSuccess();

    assertThat(Contents.of(totals).rows())
        .map(row -> "%s %s %s".formatted(row.get("item"), row.get("total"), row.get("latest")))
        .containsExactly("Lens, 50 mm 110.75 2024-03-05", "Tripod 85.25 2024-03-03");
    try (InputStream in = cluster.fileSystem().open(totals.suffix("/_named/refunds-r-00000.csv"))) {
      assertThat(new String(in.readAllBytes(), UTF_8).lines())
          .containsExactly("item,day,amount", "\"Lens, 50 mm\",2024-03-04,-120.5");
    }
  }

  private static String maven(Path project, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("mvn", "--batch-mode", "--file", "" + project));
    command.add("-Dmaven.repo.local=" + repository);
    command.addAll(List.of(arguments));
    return Program.run(command.toArray(String[]::new));
  }

  private static List<String> entries(String jar) throws IOException {
    try (JarFile file = new JarFile(repository.resolve(jar).toFile())) {
      return file.stream().map(JarEntry::getName).toList();
    }
  }

  /** Shares the usual repository's libraries, and keeps what is installed out of it. */
  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path entry : Files.isDirectory(from) ? list(from) : List.<Path>of()) {
      if (!entry.endsWith(name)) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  private static void copySources(Path from, Path to) throws IOException {
    for (Path entry : list(from)) {
      if (!entry.getFileName().toString().matches("target|out|\\.git")) {
        Path copy = Files.copy(entry, to.resolve(entry.getFileName()));
        if (Files.isDirectory(entry)) {
          copySources(entry, copy);
        }
      }
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
