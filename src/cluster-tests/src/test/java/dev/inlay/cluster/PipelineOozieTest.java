package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.asset.Pipeline;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Test;

/** The workflow that {@code inlay build --oozie} prints. */
public class PipelineOozieTest {
  private static final String ODD_NAME = "warm <days> & ${user.name}";

  /** A second reader of the daily highs, so that the workflow forks. */
  private static final String BRANCH =
      """
        '%s':
          input: daily_highs
          steps:
            - filter: max_tmpf > 65
      """
          .formatted(ODD_NAME);

  @Test
  public void theWeatherExampleWithAForkGivesWhatALocalBuildDoes() throws Exception {
    java.nio.file.Path example = Project.ROOT.resolve("src/examples/weather");
    java.nio.file.Path local = Project.emptyFolder("weather");
    Files.copy(example.resolve("readings.csv"), local.resolve("readings.csv"));
    Files.writeString(
        local.resolve("pipeline.yaml"),
        Files.readString(example.resolve("pipeline.yaml")) + BRANCH);
    Cluster cluster = Cluster.shared();
    Path remote = cluster.upload(local);

    Configuration conf = new Configuration();
    Pipeline pipeline = Pipeline.read(conf, new Path(local + "/pipeline.yaml"));
    String workflow = pipeline.toOozieWorkflow(List.of());
    assertThat(workflow).contains("<fork ");
    java.nio.file.Path application = Project.emptyFolder("weather-workflow");
    Files.writeString(application.resolve("workflow.xml"), workflow);
    Path yaml = new Path(remote, "pipeline.yaml");
    Oozie.Outcome outcome = Oozie.shared().run(application, Map.of("pipeline", yaml));

    assertThat(outcome.status()).as(outcome.error()).isEqualTo("SUCCEEDED");
    assertThat(outcome.captured("build-2-daily_high_diffs")).containsEntry("rows", "5");
    assertThat(cluster.yarn().getApplications())
        .anyMatch(job -> job.getApplicationType().equals("MAPREDUCE"));
    assertThat(pipeline.build(conf)).hasSize(3);
    for (String asset : List.of("daily_highs", "daily_high_diffs", ODD_NAME)) {
      assertThat(Contents.of(new Path(remote, "out/" + asset)).rows())
          .isNotEmpty()
          .isEqualTo(Contents.of(new Path(local + "/out/" + asset)).rows());
    }
    assertThat(Pipeline.read(conf, yaml).build(cluster.configuration())).isEmpty();
  }
}
