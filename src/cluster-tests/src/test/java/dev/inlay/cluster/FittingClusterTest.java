package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.JobCounter;
import org.junit.Test;

/** Where a job runs, and in what containers. */
public class FittingClusterTest {
  @Test
  public void aSmallJobRunsInTheClientAndSaysSo() throws Exception {
    Call call = Call.importWithRejects(Cluster.shared()).set("inlay.local.max-bytes", "128m");
    Submission run = call.start();

    assertThat(run.client().awaitStatus(0)).contains("runs in the client", "inlay.local.max-bytes");

    assertThat(run.applications()).isEmpty();
    call.localContents().assertFoundIn(call.output());
  }

  @Test
  public void mappersOfSeveralSplitsKeepTheOrderAndRunOnTheJavaThatIsNamed() throws Exception {
    Path home = Project.emptyFolder("other-java");
    Path starts = home.resolve("starts");
    Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        echo "site=$SITE $*" >> '%s'
        exec '%s/bin/java' "$@"
        """
            .formatted(starts, System.getProperty("java.home")));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    Call call =
        Call.importWithRejects(Cluster.shared())
            .splitInto(7)
            .set("inlay.sort.mappers", 2)
            .set("mapreduce.map.speculative", false)
            .set(
                "yarn.app.mapreduce.am.admin-command-opts",
                "--add-opens=java.base/java.lang=ALL-UNNAMED");
    for (String container : List.of("mapreduce.map", "mapreduce.reduce", "yarn.app.mapreduce.am")) {
      call.set(container + ".env", "SITE=kept").set(container + ".env.JAVA_HOME", home);
    }
    Submission run = call.start();

    assertThat(call.assertSameAsLocal(run).rejects()).hasSize(Samples.BAD_ROWS);

    assertThat(run.count(JobCounter.TOTAL_LAUNCHED_MAPS)).isEqualTo(2);
    assertThat(Files.readAllLines(starts)).allMatch(line -> line.startsWith("site=kept "));
    assertThat(starts).content().contains("MRAppMaster", "_m_000001_0", "_r_000000_0");
  }
}
