package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.remote.LoopbackS3;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.Test;

public class S3OnYarnClusterTest {
  @Test
  public void aStagedImportIgnoresTheSitesCommitter() throws Exception {
    java.nio.file.Path folder = Project.emptyFolder("s3");
    java.nio.file.Path text = Samples.text(folder.resolve("levels.csv"), false);
    Path input = new Path(LoopbackS3.BUCKET + "levels.csv");
    Path output = new Path(LoopbackS3.BUCKET + "sets/levels");
    Path copy = new Path(folder.resolve("copy").toUri());
    long half = Files.size(text) / 2 + 1;
    String addOn = LoopbackS3.addOn();
    try (LoopbackS3 s3 = new LoopbackS3(folder);
        FileSystem bucket = s3.connect()) {
      bucket.copyFromLocalFile(new Path(text.toUri()), input);
      List<String> arguments =
          List.of(
              "-conf",
              s3.confFile().toString(),
              "-Dfs.s3a.committer.name=directory",
              "-Dmapreduce.application.classpath=" + addOn.replace(File.pathSeparator, ","),
              "-Dmapreduce.input.fileinputformat.split.maxsize=" + half,
              "-Dinlay.resume.batch-bytes=" + half,
              input.toString(),
              "--output=" + output,
              "--index=station");
      Submission run =
          Cluster.shared()
              .hadoopJar(
                  Project.JAR, List.of("import"), arguments, Map.of("HADOOP_CLASSPATH", addOn));

      run.awaitSuccess();

      assertThat(run.jobNames()).containsExactly("inlay read", "inlay read", "inlay write");
      List<String> inClient = new ArrayList<>(arguments);
      inClient.set(inClient.indexOf("--output=" + output), "--output=" + output + "-in-client");
      inClient.addAll(List.of("-jt", "local"));
      Cluster.shared()
          .hadoopJar(Project.JAR, List.of("import"), inClient, Map.of("HADOOP_CLASSPATH", addOn))
          .client()
          .awaitStatus(0);
      // Only this instance knows the server's address, so the rest is done on a copy.
      bucket.copyToLocalFile(false, output.getParent(), copy, /* useRawLocalFileSystem= */ true);
    }
    Contents expected = Contents.ofLocalRun(List.of("import", text.toString(), "--index=station"));
    expected.assertFoundIn(new Path(copy, output.getName()));
    expected.assertFoundIn(new Path(copy, output.getName() + "-in-client"));
  }
}
