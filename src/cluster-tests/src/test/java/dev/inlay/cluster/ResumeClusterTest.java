package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.Test;

public class ResumeClusterTest {
  @Test
  public void aKeptStageIsNotRedoneAfterTheClientIsKilled() throws Exception {
    Cluster cluster = Cluster.shared();
    // Two batches, of which the second has two splits for its one mapper.
    Call call =
        Call.importWithRejects(cluster)
            .set("inlay.resume.batch-bytes", "300k")
            .set("inlay.sort.reducer-bytes", "128m")
            .set("inlay.sort.mappers", 1)
            .set("inlay.output.lease-seconds", 10);
    Submission killed = call.start();
    Await.until(
        "the second job starts",
        () -> cluster.applications(killed.tag()).size() == 2 || !killed.client().isAlive());
    assertThat(killed.client().isAlive()).as(killed.client().output()).isTrue();
    killed.client().close();
    for (ApplicationReport application : cluster.applications(killed.tag())) {
      cluster.yarn().killApplication(application.getApplicationId());
    }
    assertThat(cluster.fileSystem().exists(call.output())).isFalse();
    Path blocks = new Path(call.output().getParent(), "*/scratch/kept/*/batch-0/part-r-00000");
    FileStatus[] kept = cluster.fileSystem().globStatus(blocks);
    assertThat(kept).hasSize(1);
    try (var reader =
        new SequenceFile.Reader(
            cluster.configuration(), SequenceFile.Reader.file(kept[0].getPath()))) {
      assertThat(reader.getCompressionCodec()).isInstanceOf(SnappyCodec.class);
    }

    Submission resumed = call.onCluster("--resume").start();

    assertThat(call.assertSameAsLocal(resumed).rejects()).hasSize(Samples.BAD_ROWS);
    assertThat(resumed.client().output()).contains("Resuming from the stages");
    assertThat(resumed.jobNames()).containsExactly("inlay read", "inlay write");
  }
}
