package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.job.internal.run.JobCounter;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.BeforeClass;
import org.junit.Test;

public class ImportClusterTest {
  private static Cluster cluster;
  private static java.nio.file.Path inputs;

  @BeforeClass
  public static void startCluster() throws Exception {
    cluster = Cluster.shared();
    inputs = Project.emptyFolder("inputs");
  }

  @Test
  public void sortsTextAndSetsBadRowsAside() throws Exception {
    Call call = Call.importWithRejects(cluster);
    Submission run = call.start();

    Contents contents = call.assertSameAsLocal(run);

    assertThat(contents.rows()).hasSize(Samples.ROWS - Samples.BAD_ROWS);
    assertThat(contents.rejects()).hasSize(Samples.BAD_ROWS);
    assertThat(run.count(org.apache.hadoop.mapreduce.JobCounter.DATA_LOCAL_MAPS)).isEqualTo(3);
    assertThat(run.count(org.apache.hadoop.mapreduce.JobCounter.TOTAL_LAUNCHED_REDUCES))
        .isGreaterThan(1);
  }

  @Test
  public void sortsFitsOnDiskUnderTheClusterConfiguration() throws Exception {
    Call call =
        new Call(cluster, "import", cluster.upload(Samples.fits(inputs.resolve("stars.fits"))))
            .with("--index name,dec")
            .onCluster("-conf", Project.ROOT + "/hadoop-conf/cluster/inlay-site.xml")
            .set("inlay.task.memory", "256k")
            .splitInto(2);
    Submission run = call.start();

    assertThat(call.assertSameAsLocal(run).rows()).hasSize(Samples.ROWS);
    assertThat(run.count(JobCounter.SPILLED_ROWS)).isPositive();
  }

  @Test
  public void makesACatalogWithItsMargin() throws Exception {
    Call call =
        new Call(cluster, "sky", cluster.upload(Samples.fits(inputs.resolve("sky.fits"))))
            .with("--rows-per-partition 1000 --margin 600")
            .splitInto(2);

    assertThat(call.assertSameAsLocal(call.start()).rows()).hasSize(Samples.ROWS);
  }

  @Test
  public void keepsTheOrderOfParquet() throws Exception {
    Path input = cluster.upload(Samples.parquet(inputs.resolve("nested.parquet")));
    Call call = new Call(cluster, "import", input).splitInto(2);

    assertThat(call.assertSameAsLocal(call.start()).rows()).hasSize(Samples.ROWS);
  }

  @Test
  public void importsAnInputWithNoSplits() throws Exception {
    Path empty = new Path(cluster.newFolder(), "empty");
    java.nio.file.Path header = Files.writeString(inputs.resolve("header.csv"), "id,name\n");
    Contents.runLocally(List.of("import", header.toString()), empty);
    Call call = new Call(cluster, "import", empty).with("--index id");

    assertThat(call.assertSameAsLocal(call.start()).rows()).isEmpty();
  }

  @Test
  public void namesTheFirstBadLineAndLeavesNothing() throws Exception {
    Path input = cluster.upload(Samples.text(inputs.resolve("bad.csv"), true));
    Call call = new Call(cluster, "import", input).with("--schema " + Samples.TEXT_SCHEMA);
    Submission run = call.start();

    assertThat(run.client().awaitStatus(1))
        .contains("bad.csv", "line 1002", "level", "high")
        .doesNotContain("\tat ");
    assertThat(run.applications()).hasSize(1);
    assertThat(Contents.names(call.output().getParent())).isEmpty();
  }

  @Test
  public void knowsItsVersionThoughHadoopUnpacksTheJar() throws Exception {
    assertThat(cluster.inlay(List.of("--version")).client().awaitStatus(0))
        .containsPattern("inlay \\d+\\.\\d+");
  }
}
