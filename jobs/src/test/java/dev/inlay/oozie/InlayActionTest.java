package dev.inlay.oozie;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class InlayActionTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void jobsGetTheActionsKeysAndTheLaunchersTokens() throws IOException {
    Path action =
        Files.writeString(
            folder.newFile("action 50%.xml").toPath(),
            "<configuration><property><name>mapreduce.job.queuename</name><value>night</value>"
                + "</property></configuration>");

    Configuration conf =
        InlayAction.configuration(
            Map.of("oozie.action.conf.xml", action.toString())::get,
            Map.of("HADOOP_TOKEN_FILE_LOCATION", "/container/tokens")::get);

    assertThat(conf.get("mapreduce.job.queuename")).isEqualTo("night");
    assertThat(conf.get("mapreduce.job.credentials.binary")).isEqualTo("/container/tokens");
    assertThat(conf.get("mapreduce.job.complete.cancel.delegation.tokens")).isEqualTo("false");
  }
}
