package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;

/** A client of the cluster, whose jobs YARN knows by a tag. */
record Submission(Cluster cluster, Program client, String tag) {
  /** Asserts that the client succeeded, and that YARN ran its jobs. Returns what it printed. */
  String awaitSuccess() throws Exception {
    String output = client.awaitStatus(0);
    assertThat(applications())
        .as("applications on YARN")
        .isNotEmpty()
        .allMatch(each -> each.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED);
    return output;
  }

  /** Its applications in order, once all have ended. */
  List<ApplicationReport> applications() throws Exception {
    Await.until(
        "the applications end",
        () -> cluster.applications(tag).stream().allMatch(Submission::hasEnded));
    return cluster.applications(tag).stream()
        .sorted(Comparator.comparing(ApplicationReport::getApplicationId))
        .toList();
  }

  List<String> jobNames() throws Exception {
    return applications().stream().map(ApplicationReport::getName).toList();
  }

  /** The last job, as the history server has it. */
  Job lastJob() throws Exception {
    List<ApplicationReport> all = applications();
    String id = all.get(all.size() - 1).getApplicationId().toString();
    return new org.apache.hadoop.mapreduce.Cluster(cluster.configuration())
        .getJob(JobID.forName(id.replace("application", "job")));
  }

  long count(Enum<?> counter) throws Exception {
    return lastJob().getCounters().findCounter(counter).getValue();
  }

  private static boolean hasEnded(ApplicationReport application) {
    return application.getYarnApplicationState().compareTo(YarnApplicationState.FINISHED) >= 0;
  }
}
