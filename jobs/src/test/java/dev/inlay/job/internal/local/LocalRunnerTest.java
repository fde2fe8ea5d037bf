package dev.inlay.job.internal.local;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class LocalRunnerTest {
  private static final String MAP_THREADS = "mapreduce.local.map.tasks.maximum";
  private static final String POLL = "mapreduce.client.completion.pollinterval";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void hadoopsDefaultsAreReplacedButTheUsersValuesAreNot() throws IOException {
    Configuration conf = Job.getInstance().getConfiguration();
    conf.set(LocalRunner.THREADS, "3");
    conf.set("mapreduce.client.progressmonitor.pollinterval", "777");
    assertThat(conf.get(POLL)).isEqualTo("5000");
    LocalRunner.tune(conf);
    assertThat(conf.get(POLL)).isEqualTo("5");
    assertThat(conf.get(MAP_THREADS)).isEqualTo("3");
    assertThat(conf.get("mapreduce.client.progressmonitor.pollinterval")).isEqualTo("777");
    assertThat(FileSystem.getLocal(conf)).isInstanceOf(PlainLocalFileSystem.class);
    assertThat(FileSystem.getLocal(new Configuration()))
        .isNotInstanceOf(PlainLocalFileSystem.class);
  }

  @Test
  public void aClusterJobIsLeftAlone() {
    Configuration conf = new Configuration(false);
    conf.set("mapreduce.framework.name", "yarn");
    LocalRunner.tune(conf);
    assertThat(conf.size()).isEqualTo(1);
  }

  @Test
  public void anImpossibleThreadCountIsRefused() {
    Configuration conf = new Configuration(false);
    for (String count : List.of("0", "-1", "many", "99999999999")) {
      conf.set(LocalRunner.THREADS, count);
      assertThatThrownBy(() -> LocalRunner.threads(conf))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("inlay.threads");
    }
  }

  @Test
  public void spillsGoUnderTheUsersFolderWhereOnlyDeadRunsAreCleared() throws IOException {
    Path parent = folder.newFolder().toPath();
    Path kept = Files.writeString(folder.newFolder().toPath().resolve("kept"), "x");
    Path dead = leftover(parent.resolve(ScratchFolder.PREFIX + "dead"));
    Files.createSymbolicLink(dead.resolve("link"), kept.getParent());
    Path alive = leftover(parent.resolve(ScratchFolder.PREFIX + "alive"));
    Path unrelated = leftover(parent.resolve("unrelated"));

    Configuration conf = new Configuration(false);
    conf.set("hadoop.tmp.dir", parent.toString());
    try (FileChannel lock = FileChannel.open(alive.resolve(ScratchFolder.LOCK), WRITE)) {
      lock.lock();
      LocalRunner.tune(conf);
    }
    assertThat(conf.get("mapreduce.cluster.local.dir"))
        .startsWith(parent.resolve(ScratchFolder.PREFIX).toString());
    assertThat(dead).doesNotExist();
    assertThat(List.of(kept, alive.resolve("spills"), unrelated.resolve("spills")))
        .allMatch(Files::exists);
  }

  private static Path leftover(Path path) throws IOException {
    Files.createDirectories(path.resolve("spills"));
    Files.createFile(path.resolve(ScratchFolder.LOCK));
    return path;
  }
}
