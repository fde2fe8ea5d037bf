package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.apache.hadoop.fs.FileUtil;

/** The checkout and what the build has made. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
  static final Path JAR = ROOT.resolve("jobs/target/inlay.jar");
  static final Path TARGET = ROOT.resolve("src/cluster-tests/target");

  private Project() {}

  /** An empty folder that outlives the run, for its logs. */
  static Path emptyFolder(String name) throws IOException {
    File folder = TARGET.resolve(name).toFile();
    FileUtil.fullyDelete(folder);
    return Files.createDirectories(folder.toPath());
  }

  /** The package {@code tasks}, as a user's jar. It is on no daemon's class path. */
  static Path tasksJar() {
    Path jar = TARGET.resolve("tasks.jar");
    String classes = TARGET.resolve("test-classes").toString();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    String[] arguments = {"cf", jar.toString(), "-C", classes, "dev/inlay/cluster/tasks"};
    assertThat(tool.run(System.out, System.err, arguments)).isZero();
    return jar;
  }
}
