package dev.inlay.job.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.Test;

public class KeyRangesTest {
  @Test
  public void aRowsRangeIsTheCountOfBoundariesUpToItsKey() throws IOException {
    Random random = new Random(1);
    for (String column : List.of("bool", "i64", "u64", "f64", "text", "id")) {
      Schema schema = RandomRows.SCALARS.select(List.of(column, "i8"));
      List<Tuple> rows = new RandomRows(2).rows(schema, 300);
      for (int count : new int[] {0, 1, 2, 3, 4, 31, 100}) {
        TreeSet<byte[]> boundaries = new TreeSet<>(Arrays::compareUnsigned);
        for (Tuple row : rows.subList(0, count)) {
          byte[] key = key(row);
          boundaries.add(Arrays.copyOf(key, Math.min(key.length, 1 + random.nextInt(20))));
        }
        KeyRanges ranges = new KeyRanges(List.copyOf(boundaries), new int[boundaries.size() + 1]);
        for (Tuple row : rows) {
          KeyedRows keyed = new KeyedRows(schema, schema.names());
          keyed.add(row);
          assertThat(ranges.rangeOf(keyed, 0)).isEqualTo(boundaries.headSet(key(row), true).size());
        }
      }
    }
  }

  private static byte[] key(Tuple row) {
    ByteSink key = new ByteSink();
    new KeyEncoder(row.schema(), row.schema().names()).encode(row, key);
    return key.toArray();
  }
}
