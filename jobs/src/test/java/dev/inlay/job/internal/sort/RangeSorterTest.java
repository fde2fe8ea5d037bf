package dev.inlay.job.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.internal.batch.Blocks;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.output.parquet.internal.RowSpan;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class RangeSorterTest {
  private static final long PLENTY = 1 << 28;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private long spilledRows;
  private int largeKeys;

  @Test
  public void sortsAsAStableSortOfTheValuesDoesInMemoryAndOnDisk() throws IOException {
    Random random = new Random(1);
    List<Tuple> rows = new RandomRows(2).rows(RandomRows.SCALARS, 2000);
    for (String first : RandomRows.SCALARS.names()) {
      List<String> others = new ArrayList<>(RandomRows.SCALARS.names());
      others.remove(first);
      Collections.shuffle(others, random);
      List<String> index = new ArrayList<>(others.subList(0, random.nextInt(3)));
      index.add(0, first);
      check(rows, index, random.nextBoolean() ? PLENTY : 100_000);
    }
    assertThat(spilledRows).isPositive();
  }

  @Test
  public void aKeyLargerThanMemoryComesWholeAndInOrder() throws IOException {
    Schema schema = Schema.parse("k:int,n:int");
    Random random = new Random(3);
    List<Tuple> rows =
        IntStream.range(0, 30_000)
            .mapToObj(n -> Tuple.of(schema, n % 3 == 0 ? random.nextInt(100) : 50 + n % 3, n))
            .toList();
    check(rows, List.of("k"), 200_000);
    assertThat(largeKeys).isEqualTo(2);
  }

  @Test
  public void longKeysThatShareMostOfTheirBytesNeedNoDeepStack() throws IOException {
    Schema schema = Schema.parse("k:string");
    List<Tuple> rows =
        new Random(4).ints(60, 0, 400_000).mapToObj(n -> Tuple.of(schema, "a".repeat(n))).toList();
    check(rows, List.of("k"), PLENTY);
    check(rows, List.of("k"), 4_000_000);
  }

  private void check(List<Tuple> rows, List<String> index, long memory) throws IOException {
    Schema schema = rows.get(0).schema();
    int[] positions = schema.positions(index);
    List<Tuple> sorted = new ArrayList<>();
    RowSpan.Reader collect =
        (batch, from, to) -> {
          for (int i = from; i < to; i++) {
            Tuple row = new Tuple(schema);
            batch.batch().get(batch.order()[i], row);
            sorted.add(row.copy());
          }
        };
    Set<Integer> callEnds = new HashSet<>();
    try (var sorter =
        new RangeSorter(
            new KeyedRows(schema, index), memory, temporary.getRoot().toPath(), () -> {})) {
      KeyedRows some = new KeyedRows(schema, index);
      for (int i = 0; i < rows.size(); i++) {
        some.add(rows.get(i));
        if (i % 7 == 0 || i == rows.size() - 1) {
          new Blocks()
              .write(
                  some,
                  0,
                  some.count(),
                  (place, block, length) -> sorter.add(Arrays.copyOf(block, length)));
          some.clear();
        }
      }
      sorter.drainTo(
          new SortedSink() {
            @Override
            public void write(KeyedRows batch, int count) throws IOException {
              collect.read(batch, 0, count);
              callEnds.add(sorted.size());
            }

            @Override
            public void writeKey(RowSpan key) throws IOException {
              int before = sorted.size();
              key.replay(collect);
              assertThat(key.rows()).isEqualTo(sorted.size() - before);
              callEnds.add(sorted.size());
              largeKeys++;
            }
          });
      spilledRows += sorter.spilledRows();
    }
    Comparator<Tuple> byKey = Comparator.comparing(row -> Key.from(row, positions));
    assertThat(sorted).as("by %s", index).isEqualTo(rows.stream().sorted(byKey).toList());
    callEnds.removeAll(List.of(0, rows.size()));
    assertThat(callEnds).allMatch(end -> byKey.compare(sorted.get(end - 1), sorted.get(end)) < 0);
    assertThat(temporary.getRoot()).isEmptyDirectory();
  }
}
