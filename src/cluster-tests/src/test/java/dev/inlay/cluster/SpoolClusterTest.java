package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.Test;

public class SpoolClusterTest {
  @Test
  public void aGzipFileIsReadByOneJobAndSortedByTheNext() throws Exception {
    java.nio.file.Path text = Samples.text(Project.TARGET.resolve("spooled.csv"), true);
    java.nio.file.Path archive = text.resolveSibling("spooled.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(archive))) {
      Files.copy(text, out);
    }
    Cluster cluster = Cluster.shared();
    String options =
        "--schema %s --index station --on-error controlled --max-errors %s"
            .formatted(Samples.TEXT_SCHEMA, Samples.BAD_ROWS);
    Call call =
        new Call(cluster, "import", cluster.upload(archive))
            .with(options)
            .set("inlay.sample.spool-bytes", 1);

    Submission run = call.start();

    Contents plain =
        new Call(cluster, "import", cluster.upload(text)).with(options).localContents();
    run.awaitSuccess();
    Contents found = Contents.of(call.output());
    assertThat(found.rows()).isEqualTo(plain.rows());
    assertThat(found.rejects()).hasSize(Samples.BAD_ROWS);
    assertThat(run.jobNames()).containsExactly("inlay spool", "inlay partition");
  }
}
