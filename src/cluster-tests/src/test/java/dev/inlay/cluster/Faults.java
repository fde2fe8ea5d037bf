package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cluster.tasks.FaultyHdfs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Rules for {@link FaultyHdfs}, which reaches the tasks through {@code -libjars}. */
final class Faults {
  private final List<String> rules;
  private final Path markers;

  Faults(String... rules) throws IOException {
    this.rules = List.of(rules);
    markers = Files.createTempDirectory(Project.TARGET, "faults-");
  }

  Call injectInto(Call call) {
    return call.onCluster(arguments().toArray(String[]::new));
  }

  List<String> arguments() {
    return List.of(
        "-libjars",
        Project.tasksJar().toString(),
        "-Dfs.hdfs.impl=" + FaultyHdfs.class.getName(),
        "-D" + FaultyHdfs.RULES + "=" + String.join(",", rules),
        "-D" + FaultyHdfs.FOLDER + "=" + markers);
  }

  /** Ends the action {@code await-NAME}. */
  void release(String name) throws IOException {
    Files.createFile(markers.resolve(name));
  }

  void await(int rule, Submission run) throws Exception {
    Await.until(rules.get(rule), () -> hasHappened(rule) || !run.client().isAlive());
    assertThat(hasHappened(rule)).as(run.client().output()).isTrue();
  }

  void assertAllHappened() {
    assertThat(IntStream.range(0, rules.size()).filter(rule -> !hasHappened(rule)))
        .as("the rules that never applied")
        .isEmpty();
  }

  private boolean hasHappened(int rule) {
    return Files.exists(markers.resolve(String.valueOf(rule)));
  }
}
