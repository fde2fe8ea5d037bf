package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

public class FunctionsTest {
  @Rule public final Workbench bench = new Workbench();

  private Dataset two() {
    return bench.memory("k:long,v:long", 1, 10, 2, 20).concat(bench.memory("k:long,v:long", 3, 30));
  }

  @Test
  public void aFunctionThatCannotBeShippedIsRefusedAtOnce() {
    assertThatThrownBy(() -> two().filter(row -> bench.getRoot().exists()))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("filter", FunctionsTest.class.getName(), "not Serializable");
  }

  @Test
  public void argumentsReachTheirPartitionsInAJob() throws IOException {
    Schema schema = Schema.parse("label:string,rows:int");
    PartitionFunction describe =
        (rows, partition) -> {
          String label =
              partition.number()
                  + partition.argument(String.class)
                  + partition.sharedArgument(byte[].class).length;
          int count = Table.from(partition.inputSchema(), rows).size();
          return Table.builder(schema).addValues(label, count).build().cursor();
        };
    MapOptions options =
        MapOptions.defaults().withSchema(schema).withSharedArgument(new byte[50_000]);
    Dataset mapped = two().map(describe, options.withPartitionArguments(List.of("a", "b")));
    assertThat(mapped.indexColumns()).isEmpty();
    assertThat(Workbench.rows(mapped.write(bench.fresh()))).isEqualTo("[0a50000, 2] [1b50000, 1]");
    assertThatThrownBy(
            () -> two().map(describe, options.withPartitionArguments(List.of("a"))).collect())
        .hasMessageContaining("1 arguments for 2 partitions");
  }

  @Test
  public void aFalseClaimFailsTheWriteAndLeavesNothing() {
    Dataset fewer =
        two()
            .map(
                (rows, partition) -> () -> null,
                MapOptions.defaults().withPreserves(Preserves.SIZES));
    assertThat(fewer.sizes()).contains(List.of(2L, 1L));
    assertThatThrownBy(() -> fewer.write(bench.fresh()))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("preserve sizes", "2 rows became 0");
    assertThat(bench.getRoot()).isEmptyDirectory();

    Dataset moved =
        two()
            .map(
                (rows, partition) ->
                    Table.builder(partition.outputSchema()).addValues(2, 0).build().cursor(),
                MapOptions.defaults().withPreserves(Preserves.BOUNDS));
    assertThatThrownBy(moved::collect).hasMessageContainingAll("preserve bounds", "partition 1");
  }

  @Test
  public void aFailureNamesTheFunctionAndTheRow() {
    assertThatThrownBy(
            () -> two().withColumn("w", Type.BYTE, row -> 10 * row.getLong("v")).collect())
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("\"w\"", "[2, 20]", "200");
    assertThatThrownBy(
            () -> two().map((rows, partition) -> () -> new Tuple(Schema.parse("k:int"))).collect())
        .hasMessageContainingAll("k:int", "k:long,v:long");
  }

  @Test
  public void aFunctionNeverSeesARowThatPruningHasRobbedOfItsPartner() throws IOException {
    Dataset right = bench.open(bench.numbers(3, 1)).collate(3);
    Dataset joined =
        bench
            .memory("k:long,w:long", 0, 0, 1, 1, 2, 2)
            .join(right, JoinType.LEFT)
            .filter(row -> row.getLong("v") >= 0);
    assertThat(Workbench.rows(joined.slice(Key.of(2), null))).isEqualTo("[2, 2, 20]");
  }

  @Test
  public void progressCountsEveryPartition() throws IOException {
    List<String> lines = new ArrayList<>();
    ProgressListener listener =
        progress -> lines.add(progress.format("{completed}/{total} {percent}"));
    two()
        .concat(two(), two().slice(Key.of(3), null))
        .withParallelism(Parallelism.of(1))
        .withProgress(listener.every(2))
        .write(bench.fresh());
    assertThat(lines).containsExactly("2/5 40", "4/5 80", "5/5 100");

    PartitionProgress quarter =
        new PartitionProgress(1, 4, Instant.EPOCH, Instant.ofEpochSecond(30));
    assertThat(quarter.format("{remaining} {telapsed} {tremaining} {finish} {x}"))
        .isEqualTo("3 0:00:30 0:01:30 1970-01-01T00:02:00Z {x}");
  }
}
