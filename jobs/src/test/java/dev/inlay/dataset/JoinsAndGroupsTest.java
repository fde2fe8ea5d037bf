package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.memory.TaskMemory;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

public class JoinsAndGroupsTest {
  @Rule public final Workbench bench = new Workbench();

  @Test
  public void keyTypesWidenWithoutLoss() throws IOException {
    Dataset days =
        bench.memory("t:date,x:int", LocalDate.of(2024, 1, 1), 1, LocalDate.of(2024, 1, 2), 2);
    Dataset times = bench.memory("t:timestamp,y:int", LocalDateTime.of(2024, 1, 2, 0, 0), 3);
    assertThat(Workbench.rows(days.join(times, JoinType.INNER)))
        .isEqualTo("[2024-01-02T00:00, 2, 3]");

    Dataset reals = bench.memory("k:double", 2.0, 2.5);
    assertThat(Workbench.rows(bench.memory("k:long", 2, 3).join(reals, JoinType.OUTER)))
        .isEqualTo("[2.0] [2.5] [3.0]");
    assertThatThrownBy(
            () -> bench.memory("k:long", (1L << 53) + 1).join(reals, JoinType.LEFT).collect())
        .hasMessageContaining("9007199254740993 exactly");
    assertThatThrownBy(() -> bench.memory("k:string", "2").join(reals, JoinType.LEFT))
        .hasMessageContainingAll("\"k\"", "string", "double");
    assertThatThrownBy(() -> days.join(reals, JoinType.LEFT)).hasMessageContainingAll("[t]", "[k]");
  }

  @Test
  public void aClashingNameTakesASuffixThatIsFree() {
    Dataset both = bench.memory("k:int,v:int not null,v_right:int");
    assertThat(both.join(both, JoinType.LEFT).schema())
        .hasToString("k:int,v:int not null,v_right:int,v_right_right:int,v_right_right_right:int");
  }

  @Test
  public void aKeyLargerThanMemoryStillPairsEveryRow() throws IOException {
    bench.conf.set(TaskMemory.KEY, "16k");
    Table.Builder rows = Table.builder(Schema.parse("k:int,v:long"));
    for (int i = 0; i < 800; i++) {
      rows.addValues(i / 400, i % 400);
    }
    Dataset side = Dataset.of(bench.conf, rows.build(), "k");
    Dataset totals =
        side.join(side, JoinType.INNER)
            .withColumn("product", Type.LONG, row -> row.getLong("v") * row.getLong("v_right"))
            .groupBy(List.of("k"), Aggregate.count(), Aggregate.sum("product"));
    long square = 79_800L * 79_800;
    assertThat(Workbench.rows(totals))
        .isEqualTo("[0, 160000, %d] [1, 160000, %1$d]".formatted(square));
  }

  @Test
  public void everyKeyTypeSlicesAndJoinsByItsStoredBounds() throws IOException {
    for (Column column : RandomRows.SCALARS.columns()) {
      Schema schema = Schema.of(column);
      List<Tuple> rows = new ArrayList<>(new RandomRows(3).rows(schema, 24));
      Function<Tuple, Key> key = row -> Key.of(row.get(0));
      rows.sort(Comparator.comparing(key));
      Dataset first = Dataset.of(bench.conf, Table.of(schema, rows.subList(0, 12)), column.name());
      Dataset stored =
          first
              .concat(Dataset.of(bench.conf, Table.of(schema, rows.subList(12, 24)), column.name()))
              .slice(key.apply(rows.get(2)), null)
              .write(bench.fresh());
      KeyRange range =
          new KeyRange(key.apply(rows.get(7)), key.apply(rows.get(17)), Inclusive.UPPER);
      long pairs = 0;
      for (Tuple row : rows) {
        if (range.contains(key.apply(row))) {
          pairs += rows.stream().map(key).filter(key.apply(row)::equals).count();
        }
      }
      assertThat(stored.join(stored, JoinType.INNER).slice(range).collect().size())
          .as("%s", column)
          .isEqualTo(pairs);
    }
  }

  @Test
  public void sumsAreExactOrRefused() throws IOException {
    Dataset numbers =
        bench.memory(
            "k:int,n:long,d:decimal(18,2)",
            1,
            Long.MAX_VALUE,
            new BigDecimal("9999999999999999.99"),
            1,
            5,
            new BigDecimal("0.02"),
            1,
            -6,
            null,
            2,
            Long.MAX_VALUE,
            null,
            2,
            1,
            null);
    Dataset sums =
        numbers.groupBy(List.of("k"), Aggregate.sum("n"), Aggregate.sum("d"), Aggregate.mean("d"));
    assertThat(
            Workbench.rows(
                numbers
                    .slice(null, Key.of(2))
                    .groupBy(List.of(), Aggregate.sum("n"), Aggregate.sum("d"))))
        .isEqualTo("[9223372036854775806, 10000000000000000.01]");
    assertThatThrownBy(sums::collect).hasMessageContaining("\"sum_n\" is too large");
    assertThatThrownBy(() -> bench.memory("s:string").groupBy(List.of(), Aggregate.mean("s")))
        .hasMessageContaining("no mean");
  }

  @Test
  public void noKeyGivesOneRowEvenOfNoRows() throws IOException {
    Aggregate[] all = {Aggregate.count(), Aggregate.mean("k"), Aggregate.min("k")};
    assertThat(Workbench.rows(bench.memory("k:int").groupBy(List.of(), all)))
        .isEqualTo("[0, null, null]");
    Dataset two = bench.memory("k:int", 5, 6).concat(bench.memory("k:int", 1, null));
    assertThat(Workbench.rows(two.groupBy(List.of(), all))).isEqualTo("[4, 4.0, 1]");
  }

  @Test
  public void moreGroupsThanAreHeldAtOnceAreMerged() throws IOException {
    Table.Builder rows = Table.builder(Schema.parse("k:int"));
    for (int i = 0; i < 120_000; i++) {
      rows.addValues(i * 7 % 40_000);
    }
    bench.conf.set("inlay.sort.range-bytes", "16k");
    Table groups =
        Dataset.of(bench.conf, rows.build()).groupBy(List.of("k"), Aggregate.count()).collect();
    assertThat(groups.column("k")).isEqualTo(IntStream.range(0, 40_000).boxed().toList());
    assertThat(Set.copyOf(groups.column("count"))).containsExactly(3L);
  }
}
