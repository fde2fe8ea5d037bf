package dev.inlay.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;

public class BlocksTest {
  private final Random random = new Random(1);

  @Test
  public void rowsOfEveryTypeComeBackInTheirNewOrder() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      KeyedRows written = new KeyedRows(schema, List.of());
      Batch read = new Batch(schema);
      Blocks blocks = new Blocks();
      for (int count : new int[] {3000, 1, 0, 33, 700}) {
        List<Tuple> rows = new RandomRows(count).rows(schema, count);
        written.clear();
        read.clear();
        for (Tuple row : rows) {
          written.add(row);
        }
        List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(order, random);
        IntStream.range(0, count).forEach(place -> written.order()[place] = order.get(place));
        int cut = count / 3;

        blocks.write(
            written,
            new int[] {0, cut, cut, count},
            (place, block, length) -> {
              assertThat(place).isEqualTo(read.size());
              Blocks.read(Arrays.copyOf(block, length), read);
              assertThat(place >= cut || read.size() <= cut).isTrue();
            });

        assertThat(rowsOf(read)).isEqualTo(order.stream().map(rows::get).toList());
      }
    }
  }

  @Test
  public void numbersTakeOnlyTheBytesInWhichTheyDiffer() throws IOException {
    Schema schema = Schema.parse("same:long,near:long,edges:long");
    KeyedRows rows = new KeyedRows(schema, List.of());
    for (int i = 0; i < 1000; i++) {
      long edge = i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
      rows.add(Tuple.of(schema, 1L << 50, (i % 200 - 100L) << 20, edge));
    }
    Batch read = new Batch(schema);

    new Blocks()
        .write(
            rows,
            0,
            1000,
            (place, block, length) -> {
              assertThat(length).isBetween(9000, 9100);
              Blocks.read(block, read);
            });

    assertThat(rowsOf(read)).isEqualTo(rowsOf(rows.batch()));
  }

  @Test
  public void onlyASingleRowMakesABlockLargerThanUsual() throws IOException {
    Schema schema = Schema.parse("text:string");
    KeyedRows rows = new KeyedRows(schema, List.of());
    for (int i = 0; i < 5000; i++) {
      rows.add(Tuple.of(schema, "x".repeat(i % 1000 == 7 ? 300_000 : i > 4900 ? 20_000 : 3)));
    }
    List<Integer> rowsInLarge = new ArrayList<>();

    new Blocks()
        .write(
            rows,
            new int[] {5000},
            (place, block, length) -> {
              if (length > Blocks.USUAL_BYTES) {
                rowsInLarge.add(Bytes.intLe(block, 0));
              }
            });

    assertThat(rowsInLarge).containsExactly(1, 1, 1, 1, 1);
  }

  @Test
  public void aRefusedRowLeavesNothingBehind() throws IOException {
    Schema lenient = Schema.parse("a:int,b:int");
    Batch batch = new Batch(Schema.parse("a:int,b:int not null"));

    assertThatThrownBy(() -> batch.add(Tuple.of(lenient, null, null)))
        .hasMessageContaining("\"b\" is declared not null");
    batch.add(Tuple.of(lenient, 1, 2));

    assertThat(rowsOf(batch)).extracting(Tuple::toString).containsExactly("[1, 2]");
  }

  private static List<Tuple> rowsOf(Batch batch) {
    List<Tuple> rows = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      rows.add(new Tuple(batch.schema()));
      batch.get(i, rows.get(i));
    }
    return rows;
  }
}
