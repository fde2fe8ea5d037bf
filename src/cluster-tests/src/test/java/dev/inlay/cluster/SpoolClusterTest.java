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
    Call call =
        new Call(cluster, "import", cluster.upload(archive))
            .with("--schema " + Samples.TEXT_SCHEMA + " --index station")
            .with("--on-error controlled --max-errors " + Samples.BAD_ROWS)
            .set("inlay.sample.spool-bytes", 1);

    Submission run = call.start();

    assertThat(call.assertSameAsLocal(run).rejects()).hasSize(Samples.BAD_ROWS);
    assertThat(run.jobNames()).containsExactly("inlay spool", "inlay partition");
  }
}
