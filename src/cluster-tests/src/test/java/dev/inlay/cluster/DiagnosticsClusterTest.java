package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Before;
import org.junit.Test;

/** Tasks that end without the chance to say why. */
public class DiagnosticsClusterTest {
  private Call call;

  @Before
  public void prepareImport() throws Exception {
    call =
        Call.importWithRejects(Cluster.shared())
            .splitInto(1)
            .set("inlay.sort.reducer-bytes", "128m");
  }

  @Test
  public void aTimeoutFailsTheJobEvenWhereTheSiteToleratesFailedTasks() throws Exception {
    new Faults("m_\\w+ open levels.csv await-never")
        .injectInto(call)
        .set("mapreduce.task.timeout", 3000)
        .set("mapreduce.task.timeout.check-interval-ms", 500)
        .set("mapreduce.map.maxattempts", 1)
        .set("mapreduce.map.failures.maxpercent", 100);

    assertThat(failure()).contains("_m_000000_0 failed", "timeout set: 3s");
  }

  @Test
  public void aJvmThatDoesNotStartIsNotHiddenByAnAccidentThatWasOvercome() throws Exception {
    Faults faults = new Faults("m_000000_0 open levels.csv throw");
    faults
        .injectInto(call)
        .set("mapreduce.reduce.java.opts", "-XX:+NoSuchFlag")
        .set("mapreduce.reduce.maxattempts", 2);

    assertThat(failure())
        .contains("_r_000000_1 failed", "Unrecognized VM option 'NoSuchFlag'")
        .doesNotContain("A disk failed");
    faults.assertAllHappened();
  }

  private String failure() throws Exception {
    String output = call.start().client().awaitStatus(1);
    assertThat(output).doesNotContain("\tat ");
    assertThat(Contents.names(call.output().getParent())).isEmpty();
    return output;
  }
}
