package dev.inlay.job.internal.partition;

import static dev.inlay.output.parquet.internal.FileCutter.ceilingOf;
import static dev.inlay.output.parquet.internal.ParquetSettings.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.Random;
import org.junit.Test;

public class ReducerCountTest {
  private static ReducerCount limits(long rows, long bytes) {
    return new ReducerCount(
        new ParquetSettings(Schema.parse("k:int"), List.of(), Codec.ZSTD, rows, bytes));
  }

  @Test
  public void theCertainCountKeepsThePromiseHoweverRowsFall() {
    Random random = new Random(1);
    for (int round = 0; round < 1000; round++) {
      int limit = 10 + random.nextInt(100);
      int rows = 100 + random.nextInt(5000);
      int reducers = limits(limit, UNLIMITED).certain(1000, rows, 0, 1000, 1000);
      // At worst every reducer but one gets a single row.
      long files = reducers - 1 + ceilingOf(rows - (reducers - 1), limit);
      assertThat(files).isLessThanOrEqualTo((long) Math.ceil(1.25 * rows / limit));
    }
  }

  @Test
  public void manyCoresAreUsedWhenEachCanFillMostOfAFile() {
    assertThat(limits(500_000, UNLIMITED).likely(16, 6_000_000, 1 << 30)).isEqualTo(14);
    assertThat(limits(UNLIMITED, UNLIMITED).likely(16, 10, 10)).isEqualTo(16);
  }

  @Test
  public void aSmallOutputGetsOneReducer() {
    assertThat(limits(500_000, UNLIMITED).likely(16, 300_000, 1 << 30)).isEqualTo(1);
    assertThat(limits(UNLIMITED, 1 << 28).likely(16, 300_000, 1 << 28)).isEqualTo(1);
    assertThat(limits(UNLIMITED, 1 << 20).certain(8, 1000, 1 << 20, 8, 8)).isEqualTo(1);
  }
}
