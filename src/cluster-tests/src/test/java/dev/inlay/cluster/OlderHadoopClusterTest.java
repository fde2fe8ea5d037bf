package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** The same jar, where the daemons, the containers and the client are all of an older Hadoop. */
@RunWith(Parameterized.class)
public class OlderHadoopClusterTest {
  @Parameterized.Parameter public String version;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> versions() {
    return List.of("3.3.6", "3.4.2");
  }

  @Test
  public void sortsTextAndReadsTheOtherFormats() throws Exception {
    try (Cluster cluster = new Cluster(version)) {
      Call call = Call.importWithRejects(cluster).splitInto(1);
      call.assertSameAsLocal(call.start());

      Path inputs = Project.emptyFolder("inputs");
      Path parquet = Samples.parquet(inputs.resolve("nested.parquet"));
      Path avro = inputs.resolve("avro");
      run(
          cluster,
          "export",
          parquet.toUri().toString(),
          "--as=avro",
          "-o",
          "file:" + avro,
          "-jt",
          "local");
      for (Path input : List.of(Samples.fits(inputs.resolve("stars.fits")), avro)) {
        assertThat(run(cluster, "cat", input.toUri().toString(), "--as=jsonl").lines())
            .filteredOn(line -> line.startsWith("{"))
            .hasSize(Samples.ROWS);
      }
    }
  }

  private static String run(Cluster cluster, String... arguments) throws Exception {
    return cluster.inlay(List.of(arguments)).client().awaitStatus(0);
  }
}
