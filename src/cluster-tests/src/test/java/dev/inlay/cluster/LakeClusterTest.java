package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.junit.Test;

public class LakeClusterTest {
  private static final String SALES = "id,day\n3,2024-03-02\n1,2024-03-01\n2,2024-03-01\n";

  @Test
  public void anIcebergLoadRunsOnYarn() throws Exception {
    Cluster cluster = Cluster.shared();
    Path input = cluster.upload(Files.writeString(Project.TARGET.resolve("lake.csv"), SALES));
    Path table = new Path(cluster.newFolder(), "table");
    List<String> load =
        List.of(
            "import",
            input.toString(),
            "-o",
            table.toString(),
            "--as=iceberg",
            "--incremental",
            "--partition-by=month(day)",
            "--index=id");
    Submission first = cluster.inlay(load);
    first.awaitSuccess();
    assertThat(first.jobNames()).containsExactly("inlay partition");
    Contents.runLocally(
        List.of("import", input.toString(), "--incremental", "--index=id"),
        new Path(table.getParent(), "plain"));

    Path[] files =
        FileUtil.stat2Paths(
            cluster.fileSystem().globStatus(new Path(table, "data/day_month=2024-03/*.parquet")));
    assertThat(Contents.of(files[0]).rows())
        .isEqualTo(Contents.of(new Path(table.getParent(), "plain")).rows());
    assertThat(Contents.names(new Path(table, "metadata"))).contains("v1.metadata.json");
  }

  @Test
  public void anUpsertIntoPartitionFoldersRunsOnYarn() throws Exception {
    Cluster cluster = Cluster.shared();
    Path dataset = new Path(cluster.newFolder(), "sales");
    Path old = cluster.upload(Files.writeString(Project.TARGET.resolve("old.csv"), SALES));
    Contents.runLocally(
        List.of("import", old.toString(), "--partition-by=day", "--index=id"), dataset);
    Path news =
        cluster.upload(
            Files.writeString(
                Project.TARGET.resolve("new.csv"), "id,day,note\n2,2024-03-01,late\n"));

    cluster
        .inlay(
            List.of(
                "import",
                news.toString(),
                "-o",
                dataset.toString(),
                "--incremental",
                "--evolve",
                "--keep=last"))
        .awaitSuccess();

    assertThat(Contents.of(dataset).rows())
        .extracting(row -> row.get("note"))
        .containsExactly(null, "late", null);
  }
}
