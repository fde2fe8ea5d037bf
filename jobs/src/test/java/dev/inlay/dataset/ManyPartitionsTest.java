package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;

/** Opens a manifest of 100,000 partitions, which is more than docs/performance.md projects. */
public class ManyPartitionsTest {
  private static final int PARTITIONS = 100_000;
  private static final long ROWS_EACH = 10;

  @Rule public final Workbench bench = new Workbench();

  @Test
  public void slicingOpensOnlyItsOwnFilesWithinOneGigabyte() throws IOException {
    assertThat(Runtime.getRuntime().maxMemory()).as("the heap").isLessThanOrEqualTo(1L << 30);
    Path folder = bench.numbers(30, (int) ROWS_EACH);
    surroundWithMissingFiles(folder);

    Dataset all = bench.open(folder);
    assertThat(all.partitionCount()).isEqualTo(PARTITIONS);
    assertThat(all.isDisjoint()).isTrue();
    assertThat(all.slice(Key.of(1000L), Key.of(401_000L)).partitionCount()).isEqualTo(40_000);

    Dataset few = all.slice(Key.of(5L), Key.of(25L));
    assertThat(few.partitionCount()).isEqualTo(3);
    assertThat(few.collect().column("k")).isEqualTo(LongStream.range(5, 25).boxed().toList());
  }

  /** Lists as many files before the real ones as after, so that opening any other would fail. */
  private void surroundWithMissingFiles(Path folder) throws IOException {
    Manifest real = Manifest.read(folder.getFileSystem(bench.conf), folder);
    List<Partition> partitions = new ArrayList<>();
    for (int i = -PARTITIONS / 2; i < PARTITIONS / 2; i++) {
      boolean exists = i >= 0 && i < real.partitions().size();
      partitions.add(exists ? real.partitions().get(i) : missing(i));
    }
    try (OutputStream out = Files.newOutputStream(Workbench.file(folder, Manifest.FILE).toPath())) {
      Manifest.of(real.indexColumns(), partitions)
          .withSchema(real.schema().orElseThrow())
          .writeTo(out);
    }
  }

  private static Partition missing(int number) {
    Key lower = Key.of(number * ROWS_EACH);
    Key upper = Key.of((number + 1) * ROWS_EACH - 1);
    return new Partition(
        "missing" + number + ".parquet", ROWS_EACH, lower, upper, true, 256L << 20, 0xCAFEF00DL);
  }
}
