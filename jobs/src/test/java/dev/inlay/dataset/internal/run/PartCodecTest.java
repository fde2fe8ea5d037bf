package dev.inlay.dataset.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dataset.internal.plan.Columns;
import dev.inlay.dataset.internal.plan.Part;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.plan.ScanParts;
import dev.inlay.index.Key;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.JobListener;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PartCodecTest {
  private static final int PARTITIONS = 100_000;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void splitsStaySmallAtAHundredThousandPartitions() throws IOException {
    Configuration conf =
        new JobRunner(
                new Configuration(), new Path(temporary.getRoot().getPath()), JobListener.SILENT)
            .newJob("test")
            .getConfiguration();
    Schema schema =
        Schema.parse(
            IntStream.range(0, 50)
                .mapToObj(i -> "c" + i + ":long")
                .collect(Collectors.joining(",")));
    Map<Path, Partition> files = new LinkedHashMap<>();
    for (long i = 0; i < PARTITIONS; i++) {
      String name = "part%010d.parquet".formatted(i);
      files.put(
          new Path("file:/warehouse/stars/" + name),
          new Partition(name, 10L, Key.of(10 * i), Key.of(10 * i + 9), true, 1L << 20, i));
    }
    Partitioning all = ScanParts.byFile(ScanPlan.ofWritten(files, schema, List.of("c0"), conf));
    List<Part> parts = Columns.select(all, List.of("c0", "c7")).parts();

    PartCodec codec = new PartCodec(conf);
    long bytes = 0;
    PartSplit last = null;
    for (PartSplit split : PartSplit.group(parts, 128L << 20, conf)) {
      last = split.encode(codec, new String[0]);
      bytes += WritableUtils.toByteArray(last).length;
    }
    System.out.println(
        bytes / PARTITIONS
            + " last "
            + WritableUtils.toByteArray(
                    PartSplit.group(parts.subList(0, 1), 1, conf)
                        .get(0)
                        .encode(codec, new String[0]))
                .length);
    assertThat(bytes / PARTITIONS).as("bytes a partition").isLessThan(400);
    assertThat(last.decode(conf))
        .last()
        .extracting(Part::upper)
        .isEqualTo(Key.of(10L * PARTITIONS - 1));
  }
}
