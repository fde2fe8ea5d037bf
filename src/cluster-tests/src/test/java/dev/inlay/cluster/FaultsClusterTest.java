package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.junit.Before;
import org.junit.Test;

/** The limit of bad rows is exactly met, so one that is counted twice fails the job. */
public class FaultsClusterTest {
  /** More than the shared node has, so that containers of this size go to an added one. */
  private static final int LARGE_CONTAINER = 4352;

  /** The status of a JVM that was sent SIGTERM. */
  private static final int TERMINATED = 128 + 15;

  private static final String STALL_IN_A_REDUCER = "r_000001_0 created -1.parquet await-never";

  private Cluster cluster;
  private Call call;

  @Before
  public void prepareImport() throws Exception {
    cluster = Cluster.shared();
    call = Call.importWithRejects(cluster).set("mapreduce.reduce.speculative", false);
  }

  @Test
  public void failedAttemptsChangeNeitherRowsNorRejects() throws Exception {
    Faults faults =
        new Faults(
            "m_000000_0 open levels.csv throw",
            "m_000001_0 renamed /read/\\d halt",
            "r_000000_0 created -1.parquet halt",
            "r_000001_0 renamed /committed/task_\\w+ halt");
    Submission run = faults.injectInto(call).start();

    call.assertSameAsLocal(run);

    faults.assertAllHappened();
    assertThat(run.count(JobCounter.NUM_FAILED_MAPS)).isEqualTo(2);
    assertThat(run.count(JobCounter.NUM_FAILED_REDUCES)).isEqualTo(2);
  }

  @Test
  public void speculativeAttemptsChangeNeitherRowsNorRejects() throws Exception {
    // A straggler waits until its rival has caught up, and then they race.
    Faults faults =
        new Faults(
            "m_000001_0 open levels.csv await-1",
            "m_000001_1 open levels.csv go",
            "r_000001_0 list /failures await-3",
            "r_000001_1 list /failures go");
    call.set("mapreduce.reduce.speculative", true)
        .set("mapreduce.job.reduce.slowstart.completedmaps", 1)
        .set("mapreduce.job.speculative.retry-after-speculate", 1000);

    call.assertSameAsLocal(faults.injectInto(call).start());

    faults.assertAllHappened();
  }

  @Test
  public void aLostNodeManagerChangesNeitherRowsNorRejects() throws Exception {
    // The lost node may hold the application master too. Either way, a map has to run again.
    Faults faults = new Faults(STALL_IN_A_REDUCER, "m_\\d+_[1-9]\\d* open levels.csv go");
    for (String task : List.of("map", "reduce")) {
      call.set("mapreduce." + task + ".memory.mb", LARGE_CONTAINER)
          .set("mapreduce." + task + ".java.opts", "-Xmx400m");
    }
    // By default the application master calls the lost node for three minutes.
    call.set("yarn.client.nodemanager-connect.max-wait-ms", 1000)
        .set("yarn.client.nodemanager-connect.retry-interval-ms", 500);
    Submission run;
    try (Program doomed = addLargeNode()) {
      run = faults.injectInto(call).start();
      faults.await(0, run);
      try (Program replacement = addLargeNode()) {
        doomed.close();
        call.assertSameAsLocal(run);
        replacement.process().destroy();
        replacement.awaitStatus(TERMINATED);
      }
    }

    assertThat(cluster.yarn().getNodeReports(NodeState.LOST)).isNotEmpty();
    faults.assertAllHappened();
    // Or the next test's containers would be sent to the replacement.
    Await.until(
        "one node is left", () -> cluster.yarn().getNodeReports(NodeState.RUNNING).size() == 1);
  }

  @Test
  public void aRestartedApplicationMasterChangesNeitherRowsNorRejects() throws Exception {
    Faults faults = new Faults(STALL_IN_A_REDUCER, "r_000000_0 renamed /committed/task_\\w+ go");
    Submission run = faults.injectInto(call).start();
    faults.await(0, run);
    faults.await(1, run);

    cluster.yarn().failApplicationAttempt(running(run).getCurrentApplicationAttemptId());

    call.assertSameAsLocal(run);
    assertThat(run.applications().get(0).getCurrentApplicationAttemptId().getAttemptId())
        .isEqualTo(2);
  }

  @Test
  public void stoppingTheClientKillsTheJobAndLeavesNothing() throws Exception {
    Faults faults = new Faults("m_\\w+ open levels.csv await-never");
    Submission run = faults.injectInto(call).start();
    faults.await(0, run);

    // The JVM treats this as it does Ctrl-C, which a build in the background would ignore.
    run.client().process().destroy();

    assertThat(run.client().awaitStatus(TERMINATED)).doesNotContain("\tat ");
    assertThat(run.applications())
        .extracting(ApplicationReport::getFinalApplicationStatus)
        .containsExactly(FinalApplicationStatus.KILLED);
    assertThat(Contents.names(call.output().getParent())).isEmpty();
  }

  private ApplicationReport running(Submission run) throws Exception {
    return cluster.applications(run.tag()).get(0);
  }

  private Program addLargeNode() throws Exception {
    String memory = "yarn.nodemanager.resource.memory-mb=" + 3 * LARGE_CONTAINER;
    Program node = cluster.launch(List.of("add-node", "-D", memory));
    node.awaitOutput("Ready");
    return node;
  }
}
