package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cluster.tasks.LevelProgram;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ToolRunner;
import org.junit.BeforeClass;
import org.junit.Test;

public class DatasetClusterTest {
  private static Cluster cluster;
  private static Path levels;
  private static Path digests;

  @BeforeClass
  public static void importDatasets() throws Exception {
    cluster = Cluster.shared();
    java.nio.file.Path inputs = Project.emptyFolder("inputs");
    levels = dataset(Samples.text(inputs.resolve("levels.csv"), false));
    digests = dataset(Samples.parquet(inputs.resolve("digests.parquet")));
  }

  @Test
  public void joins() throws Exception {
    Call call = new Call(cluster, "join", levels, digests).with("--how left");

    // Each record on the right has a partner, and the ids from 10,007 on the left have none.
    assertThat(call.assertSameAsLocal(call.start()).rows()).hasSize(2 * Samples.ROWS - 10_007);
  }

  @Test
  public void aLambdaReachesTheTasksWithItsJarAndWhatItCaptured() throws Exception {
    Path output = new Path(cluster.newFolder(), "out");
    Submission run =
        cluster.hadoopJar(
            Project.tasksJar(),
            List.of(LevelProgram.class.getName()),
            List.of(levels.toString(), output.toString(), "500"),
            Map.of("HADOOP_CLASSPATH", Project.JAR.toString()));
    Path local = new Path(Project.emptyFolder("mapped").toUri());
    ToolRunner.run(new LevelProgram(), new String[] {"" + levels, "" + local, "500"});

    run.awaitSuccess();

    Contents expected = Contents.of(local);
    assertThat(expected.rows()).isNotEmpty().allMatch(row -> row.getDouble("level") >= 500);
    expected.assertFoundIn(output);
  }

  private static Path dataset(java.nio.file.Path input) throws Exception {
    Path dataset = new Path(cluster.newFolder(), "dataset");
    Contents.runLocally(
        List.of("import", input.toString(), "--index=id", "--rows-per-partition=7000"), dataset);
    return dataset;
  }
}
