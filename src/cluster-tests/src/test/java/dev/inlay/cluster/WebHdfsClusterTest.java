package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cluster.tasks.FaultyWebHdfs;
import dev.inlay.cluster.tasks.FaultyWebHdfs.Fault;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** WebHDFS's rename refuses a name that is taken, so a manifest is replaced in two steps. */
public class WebHdfsClusterTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Cluster cluster;
  private Path out;
  private String overHttp;

  @Test
  public void someManifestSurvivesEveryFailedRename() throws Exception {
    cluster = Cluster.shared();
    out = new Path(cluster.newFolder(), "out");
    String server = cluster.configuration().get("dfs.namenode.http-address");
    overHttp = "webhdfs://" + server + out.toUri().getPath();
    write(111, "--append", Fault.NONE).awaitStatus(0);

    assertThat(write(222, "--append", Fault.FAILS_ONCE).awaitStatus(1))
        .contains("The connection broke.");
    assertHoldsOnly(111L);

    write(333, "--overwrite", Fault.FAILS_EACH_TIME).awaitStatus(1);
    assertThat(Contents.names(out)).contains(Manifest.PREVIOUS_FILE).doesNotContain(Manifest.FILE);
    assertThat(inlay("cat", Fault.NONE, overHttp, "--as=csv").awaitStatus(0).lines())
        .filteredOn(line -> line.matches("\\d+"))
        .containsExactly("111");

    assertThat(write(444, "--append", Fault.LOSES_THE_ANSWER).awaitStatus(0))
        .contains("Fault: " + Fault.LOSES_THE_ANSWER);
    assertHoldsOnly(111L, 444L);

    write(555, "--overwrite", Fault.NONE).awaitStatus(0);
    assertHoldsOnly(555L);
  }

  private Program write(long key, String mode, Fault fault) throws IOException {
    java.nio.file.Path file = temporary.newFolder().toPath().resolve("in.csv");
    Files.writeString(file, "k\n" + key + "\n");
    return inlay("import", fault, file.toUri().toString(), "-o", overHttp, mode);
  }

  /** By {@code hadoop jar}, because WebHDFS does not work in Hadoop's shaded client. */
  private Program inlay(String command, Fault fault, String... arguments) throws IOException {
    List<String> all = new ArrayList<>(List.of("-jt", "local"));
    all.addAll(List.of("-D", "fs.webhdfs.impl=" + FaultyWebHdfs.class.getName()));
    all.addAll(List.of("-D", FaultyWebHdfs.KEY + "=" + fault));
    all.addAll(List.of(arguments));
    Map<String, String> variables = Map.of("HADOOP_CLASSPATH", Project.tasksJar().toString());
    return cluster.hadoopJar(Project.JAR, List.of(command), all, variables).client();
  }

  /** A file for each key, the manifest and the schema. */
  private void assertHoldsOnly(Long... keys) throws IOException {
    assertThat(Contents.of(out).rows()).extracting(row -> row.getLong("k")).containsExactly(keys);
    assertThat(Contents.names(out))
        .contains(Manifest.FILE, Manifest.SCHEMA_FILE)
        .hasSize(keys.length + 2);
  }
}
