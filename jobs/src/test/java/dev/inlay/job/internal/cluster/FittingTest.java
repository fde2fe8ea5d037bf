package dev.inlay.job.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dataset.Dataset;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.ImportJob;
import dev.inlay.job.JobListener;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.api.records.Resource;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FittingTest {
  private static final long GIB = 1L << 30;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final JobConf conf = new JobConf();

  @Test
  public void aQueueRunsWhatItsShareOfMemoryAndCoresAllows() {
    conf.setInt(MRJobConfig.MAP_MEMORY_MB, 1024);
    conf.setInt(MRJobConfig.REDUCE_MEMORY_MB, 2048);
    List<Resource> nodes = List.of(Resource.newInstance(8192, 16), Resource.newInstance(65536, 5));
    assertThat(Capacity.tasks(nodes, 1, conf)).isEqualTo(3 + 5);
    assertThat(Capacity.tasks(nodes, 0.5, conf)).isEqualTo(4);
    assertThat(Capacity.tasks(List.of(), 1, conf)).isEqualTo(1);
    conf.setInt(MRJobConfig.JOB_RUNNING_MAP_LIMIT, 2);
    assertThat(Capacity.tasks(nodes, 1, conf)).isEqualTo(2);
  }

  @Test
  public void tasksComeInWholeRoundsAndAreNeverTiny() {
    conf.setInt("inlay.cluster.tasks", 10);
    assertThat(Capacity.tasksFor(0, GIB / 8, conf)).isEqualTo(1);
    assertThat(Capacity.tasksFor(GIB / 2, GIB / 8, conf)).isEqualTo(4);
    assertThat(Capacity.tasksFor(20 * GIB, GIB / 8, conf)).isEqualTo(10);
    assertThat(Capacity.tasksFor(21 * GIB, GIB / 8, conf)).isEqualTo(20);
  }

  @Test
  public void aSitesSettingWins() {
    conf.set("mapred.child.java.opts", "-Xmx2g -XX:+UseG1GC");
    conf.set(MRJobConfig.REDUCE_JAVA_OPTS, "-XX:Tier4CompileThreshold=7");
    conf.set(MRJobConfig.IO_SORT_FACTOR, "11");
    Containers.tune(conf);
    assertThat(conf.getTaskJavaOpts(TaskType.MAP))
        .contains("-Xmx2g -XX:+UseG1GC", "Tier4")
        .doesNotContain("+UseParallelGC");
    assertThat(conf.get(MRJobConfig.REDUCE_JAVA_OPTS))
        .contains("-XX:-UseSerialGC", "+UseParallelGC")
        .endsWith("Tier4CompileThreshold=7");
    assertThat(conf.get(MRJobConfig.MR_AM_COMMAND_OPTS))
        .contains("TieredStopAtLevel")
        .endsWith("-Xmx1024m");
    assertThat(conf.get(MRJobConfig.IO_SORT_FACTOR)).isEqualTo("11");
  }

  @Test
  public void aCollectorInTheAdministratorsOptionsIsNotDoubled() {
    conf.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, "-XX:+UseG1GC");
    Containers.tune(conf);
    assertThat(conf.get(MRJobConfig.MAP_JAVA_OPTS)).doesNotContain("+UseParallelGC");
  }

  @Test
  public void aSmallJobRunsInTheClientWhateverFoldersTheNodesHave() throws IOException {
    Input input =
        Input.of(
            new Path(
                Files.writeString(temporary.newFile("a.csv").toPath(), "k\n2\n1\n").toString()));
    // No provider has this name, so a job that is not moved fails without calling any server.
    conf.set(MRConfig.FRAMEWORK_NAME, "elsewhere");
    conf.setInt("inlay.cluster.tasks", 1);
    String nowhere = temporary.newFile("not a folder").getPath() + "/tmp";
    List.of("hadoop.tmp.dir", MRConfig.LOCAL_DIR, MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH)
        .forEach(key -> conf.set(key, nowhere));
    List<String> notices = new ArrayList<>();
    JobListener listener =
        new JobListener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    Path output = new Path(temporary.getRoot().getPath(), "out");
    ImportJob.of(input, output, WriteOptions.defaults().withIndex(List.of("k")))
        .run(conf, listener);
    assertThat(
            Dataset.open(conf, output).withListener(listener).repartition(1).collect().column("k"))
        .containsExactly(1L, 2L);
    assertThat(notices).hasSize(2).allMatch(notice -> notice.contains(SmallJobs.MOST_BYTES));

    List<ScanPlan> scans = List.of(ScanPlan.of(input, conf));
    conf.set("tmpfiles", "file:/lookup.txt");
    assertThat(SmallJobs.suitsClient(scans, conf)).isFalse();
    conf.unset("tmpfiles");
    conf.set(SmallJobs.MOST_BYTES, "0");
    assertThat(SmallJobs.suitsClient(scans, conf)).isFalse();
  }
}
