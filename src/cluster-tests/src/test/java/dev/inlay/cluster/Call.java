package dev.inlay.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A command with a new output in HDFS, to run on YARN and to compare with the local runner. */
final class Call {
  private final Cluster cluster;
  private final Path output;
  private final List<String> arguments;
  private final List<String> clusterOnly = new ArrayList<>();

  Call(Cluster cluster, String command, Path... inputs) throws IOException {
    this.cluster = cluster;
    output = new Path(cluster.newFolder(), "Q1, 50% [final] é {1}");
    arguments = new ArrayList<>(List.of(command));
    for (Path input : inputs) {
      arguments.add(input.toString());
    }
  }

  /** Sorts text that has bad rows, with three mappers and two reducers. */
  static Call importWithRejects(Cluster cluster) throws IOException {
    java.nio.file.Path text = Samples.text(Project.TARGET.resolve("levels.csv"), true);
    return new Call(cluster, "import", cluster.upload(text))
        .with("--schema " + Samples.TEXT_SCHEMA + " --index station --rows-per-partition 1000")
        .with("--on-error controlled --max-errors " + Samples.BAD_ROWS)
        .splitInto(3)
        .set("inlay.sort.range-bytes", "64k")
        .set("inlay.sort.reducer-bytes", "300k");
  }

  /** Adds options, with spaces between the words. */
  Call with(String options) {
    arguments.addAll(List.of(options.split(" ")));
    return this;
  }

  /** Adds arguments that the local run does not get. */
  Call onCluster(String... words) {
    clusterOnly.addAll(List.of(words));
    return this;
  }

  /** Sets a key on the cluster alone. */
  Call set(String key, Object value) {
    return onCluster("-D", key + "=" + value);
  }

  Call splitInto(int splits) throws IOException {
    long bytes = cluster.fileSystem().getFileStatus(new Path(arguments.get(1))).getLen();
    return set("mapreduce.input.fileinputformat.split.maxsize", bytes / splits + 1);
  }

  Path output() {
    return output;
  }

  Submission start() throws IOException {
    List<String> all = new ArrayList<>(arguments);
    all.addAll(List.of("-o", output.toString()));
    all.addAll(clusterOnly);
    return cluster.inlay(all);
  }

  Contents localContents() throws IOException {
    return Contents.ofLocalRun(arguments);
  }

  /** Asserts that a run succeeded on YARN with the local runner's rows and rejects. */
  Contents assertSameAsLocal(Submission run) throws Exception {
    Contents expected = localContents();
    run.awaitSuccess();
    expected.assertFoundIn(output);
    return expected;
  }
}
