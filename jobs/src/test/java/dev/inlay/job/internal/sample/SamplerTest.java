package dev.inlay.job.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.JobListener;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SamplerTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void aFewGigabytesNeedNoJobToBeSampled() {
    assertThat(Sampler.strata(2048, 8L << 30)).isEqualTo(512);
    assertThat(Sampler.strata(5000, 10L << 40)).isEqualTo(15_000);
  }

  @Test
  public void probesThatShareATaskAllCount() throws IOException {
    String text =
        IntStream.range(100_000, 400_000)
            .mapToObj(n -> n + ",1\n")
            .collect(Collectors.joining("", "k,v\n", ""));
    Path file = new Path(Files.writeString(temporary.newFile("a.csv").toPath(), text).toUri());
    Configuration conf = JobRunner.prepare(new Configuration());
    conf.set(Sampler.CLIENT_BYTES, "1");
    conf.setInt("inlay.sort.mappers", 2);
    Path scratch = new Path(temporary.newFolder().toURI());
    JobRunner runner = new JobRunner(conf, scratch, JobListener.SILENT);

    KeyDistribution keys =
        new Sampler(runner, ScanPlan.of(Input.of(file), conf), List.of("k"), 1)
            .sample(10, 0, new Stage("Sampling", 0, 1));

    assertThat(keys.rows()).isBetween(295_000L, 305_000L);
    assertThat(scratch.getFileSystem(conf).globStatus(new Path(scratch, "*/samples/part*")))
        .hasSize(2);
  }
}
