package dev.inlay.cluster;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.Test;

/** {@code bin/single-node} formats HDFS only at its first start. */
public class RestartClusterTest {
  @Test
  public void aDatasetOutlastsARestart() throws Exception {
    try (Cluster cluster = new Cluster("3.5.0", Project.emptyFolder("restarted"))) {
      String text = Project.ROOT.resolve("src/examples/weather.csv").toUri().toString();
      List<String> command = List.of("import", text);
      Path dataset = new Path(cluster.newFolder(), "weather");
      Contents.runLocally(command, dataset);
      cluster.restart();
      Contents.ofLocalRun(command).assertFoundIn(dataset);
    }
  }
}
