package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.manifest.Manifest;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.Before;
import org.junit.Test;

/** The workflows of {@code src/oozie}, as they are. */
public class OozieTest {
  private static final String CONTROLLED = "--on-error controlled --max-errors " + Samples.BAD_ROWS;

  private Cluster cluster;
  private Oozie oozie;
  private java.nio.file.Path inputs;
  private Path output;
  private long jobsBefore;

  @Before
  public void startServers() throws Exception {
    cluster = Cluster.shared();
    oozie = Oozie.shared();
    inputs = Project.emptyFolder("inputs");
    output = new Path(cluster.newFolder(), "out");
    jobsBefore = jobsOnYarn();
  }

  @Test
  public void aJavaActionImportsAndReportsRowsAndFiles() throws Exception {
    Path input =
        cluster.upload(Files.writeString(inputs.resolve("a.csv"), "id,n\n3,c\n1,a\n9,x,y\n2,b\n"));

    Oozie.Outcome outcome =
        run("import", Map.of("input", input, "output", output, "index", "id", "maxErrors", 1));

    assertSucceeded(outcome, 1);
    assertThat(outcome.captured("import"))
        .containsEntry("rows", "3")
        .containsEntry("rowsRejected", "1")
        .containsEntry("files", "1");
    localImport(input + " --index id " + CONTROLLED).assertFoundIn(output);
  }

  @Test
  public void aFailedJavaActionGivesOozieItsMessage() throws Exception {
    Path input = cluster.upload(Files.writeString(inputs.resolve("a.csv"), "id,n\n1,a\n"));

    Oozie.Outcome outcome = run("import", Map.of("input", input, "output", output, "index", "day"));

    assertThat(outcome.status()).isEqualTo("KILLED");
    assertThat(outcome.error()).contains("day", "id, n");
    assertThat(Contents.names(output.getParent())).isEmpty();
  }

  @Test
  public void aMapReduceActionWorksFromKeysAlone() throws Exception {
    Path input = cluster.upload(Samples.text(inputs.resolve("levels.csv"), true));

    Oozie.Outcome outcome =
        run("map-reduce", Map.of("input", input, "output", output, "maxErrors", Samples.BAD_ROWS));

    assertSucceeded(outcome, 1);
    localImport(
            "%s --index station,id --schema %s %s"
                .formatted(input, Samples.TEXT_SCHEMA, CONTROLLED))
        .assertFoundIn(output);
    assertThat(Manifest.read(cluster.fileSystem(), output).isSorted()).isTrue();
  }

  @Test
  public void aCoordinatorLoadsALandingZoneOnceAndCompacts() throws Exception {
    Files.writeString(inputs.resolve("1.csv"), "id,v\n2,a\n1,b\n");
    Files.writeString(inputs.resolve("2.csv"), "id,v,more\n2,c,x\n");
    Path input = cluster.upload(inputs);

    Oozie.Outcome outcome =
        run("landing", Map.of("input", input, "output", output, "end", "2024-03-03T02:00Z"));

    assertSucceeded(outcome, 1);
    Contents expected = localImport(input + " --index id --evolve --keep last");
    assertThat(expected.rows()).hasSize(2);
    expected.assertFoundIn(output);
  }

  @Test
  public void aCoordinatorAppendsEachDay() throws Exception {
    for (String day : List.of("2024-03-01", "2024-03-02")) {
      java.nio.file.Path folder = Files.createDirectory(inputs.resolve(day));
      Files.writeString(folder.resolve("a.csv"), "day,id\n%1$s,2\n%1$s,1\n".formatted(day));
      Files.createFile(folder.resolve("_SUCCESS"));
    }
    Path input = cluster.upload(inputs);

    Oozie.Outcome outcome =
        run(
            "daily",
            Map.of(
                "input", input, "output", output, "index", "day,id", "end", "2024-03-03T00:00Z"));

    assertSucceeded(outcome, 2);
    Contents expected = localImport(input + "/* --index day,id");
    assertThat(expected.rows()).hasSize(4);
    expected.assertFoundIn(output);
  }

  private Oozie.Outcome run(String workflow, Map<String, ?> properties) throws Exception {
    return oozie.run(Project.ROOT.resolve("src/oozie/" + workflow), properties);
  }

  private static Contents localImport(String arguments) throws Exception {
    return Contents.ofLocalRun(List.of(("import " + arguments).split(" ")));
  }

  private void assertSucceeded(Oozie.Outcome outcome, int jobs) throws Exception {
    assertThat(outcome.status()).as(outcome.error()).isEqualTo("SUCCEEDED");
    assertThat(jobsOnYarn() - jobsBefore).isEqualTo(jobs);
  }

  /** Oozie's launchers are applications of another type. */
  private long jobsOnYarn() throws Exception {
    return cluster.yarn().getApplications().stream()
        .filter(application -> application.getApplicationType().equals("MAPREDUCE"))
        .count();
  }
}
