package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.index.Key;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;

public class DatasetTest {
  @Rule public final Workbench bench = new Workbench();

  @Test
  public void dailyHighsAndTheirChangesComeFromText() throws IOException {
    Path csv =
        bench.text(
            "readings.csv",
            "valid,tmpf\n2024-01-02 01:00:00,7.5\n2024-01-01 01:00:00,3\n2024-01-01 02:00:00,\n2024-01-02 00:00:00,9\n2024-01-04 00:00:00,1\n");
    Dataset highs =
        bench
            .open(csv)
            .withColumn("day", Type.DATE, row -> ((LocalDateTime) row.get("valid")).toLocalDate())
            .groupBy(
                List.of("day"),
                Aggregate.max("tmpf").as("high"),
                Aggregate.mean("tmpf"),
                Aggregate.count())
            .lag("high", 1, "before")
            .lead("high", 1, "after");
    String expected =
        "[2024-01-01, 3.0, 3.0, 2, null, 9.0] [2024-01-02, 9.0, 8.25, 2, 3.0, 1.0] [2024-01-04, 1.0, 1.0, 1, 9.0, null]";
    assertThat(Workbench.rows(highs)).isEqualTo(expected);
    assertThat(Workbench.rows(highs.write(bench.fresh()))).isEqualTo(expected);
  }

  @Test
  public void sortedSidesJoinInOneJob() throws IOException {
    Dataset joined =
        bench
            .open(bench.numbers(10, 3))
            .slice(Key.of(2), Key.of(7))
            .join(bench.open(bench.numbers(4, 2)), JoinType.OUTER);
    assertThat(joined.explain()).doesNotContain("shuffle", "Job 2").contains("Job 1, map only");
    assertThat(joined.schema().names()).containsExactly("k", "v", "v_right");
    assertThat(Workbench.rows(joined.write(bench.fresh())))
        .isEqualTo(
            "[0, null, 0] [1, null, 10] [2, 20, 20] [3, 30, 30] [4, 40, null] [5, 50, null] [6, 60, null]");
  }

  @Test
  public void aLoopMayConcatThousandsOfDatasets() throws IOException {
    Dataset none = bench.memory("k:long");
    Dataset all = bench.memory("k:long", 1);
    for (int i = 0; i < 20_000; i++) {
      all = all.concat(none);
    }
    assertThat(Workbench.rows(all)).isEqualTo("[1]");
  }

  @Test
  public void theLongestChainRunsAndALongerOneIsRefused() throws IOException {
    Dataset keys = bench.open(bench.numbers(4, 2)).select("k");
    Dataset chain = keys;
    for (int steps = 1; steps < 500; steps++) {
      chain = chain.join(keys, JoinType.INNER);
    }
    Dataset longest = chain;
    assertThat(Workbench.rows(longest.write(bench.fresh()))).isEqualTo("[0] [1] [2] [3]");
    assertThatThrownBy(() -> longest.select("k")).hasMessageContaining("at most 500 steps");
  }
}
