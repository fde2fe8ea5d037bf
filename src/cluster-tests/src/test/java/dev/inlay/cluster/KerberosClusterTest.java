package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;

public class KerberosClusterTest {
  @Test
  public void aJobOutlivesTheTokensOfTheJobBeforeIt() throws Exception {
    Path folder = Project.emptyFolder("kerberos");
    Path log = folder.resolve("logs/hadoop.log");
    String text = Samples.text(folder.resolve("levels.csv"), false).toUri().toString();
    Path copy = folder.resolve("copy");
    try (Kerberos realm = new Kerberos(folder);
        Cluster cluster = new Cluster("3.5.0", folder, realm.keys(), realm.environment())) {
      cluster.launch(List.of("fs", "-put", text, "/levels.csv")).awaitStatus(0);
      // YARN spares a token that the next job brings within seconds, so the client is held up.
      Faults pause = new Faults("client list /samples await-cancellation");
      Submission run =
          start(
              cluster,
              "import /levels.csv -o /levels --index station -Dinlay.sort.range-bytes=64k -Dinlay.sample.client-bytes=0",
              pause.arguments());
      pause.await(0, run);
      Await.until(
          "the first job's token is cancelled",
          () -> Files.readString(log).contains("Token cancellation requested"));
      pause.release("cancellation");

      run.client().awaitStatus(0);

      assertThat(log).content().contains("Allocated new applicationId: 2");
      Submission small =
          start(
              cluster,
              "import /levels -Dinlay.local.max-bytes=128m",
              List.of("-o", copy.toUri().toString()));
      assertThat(small.client().awaitStatus(0)).contains("runs in the client");
    }
    Contents.ofLocalRun(List.of("import", text, "--index", "station"))
        .assertFoundIn(new org.apache.hadoop.fs.Path(copy.toUri()));
  }

  private static Submission start(Cluster cluster, String words, List<String> more)
      throws IOException {
    return cluster.inlay(Stream.concat(Stream.of(words.split(" ")), more.stream()).toList());
  }
}
