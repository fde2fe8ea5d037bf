package dev.inlay.internal.value;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.Test;

public class ValueOrderTest {
  private static final Schema SCHEMA = RandomRows.SCALARS;

  private final List<Tuple> rows = new ArrayList<>(new RandomRows(5).rows(SCHEMA, 60));

  public ValueOrderTest() {
    Tuple endOfDay = new Tuple(SCHEMA);
    endOfDay.setLong(SCHEMA.position("time_ms"), 86_400_000);
    rows.add(endOfDay);
  }

  @Test
  public void rowsKeysAndEncodedKeysSortAlike() {
    for (String name : SCHEMA.names()) {
      int[] at = {SCHEMA.position(name)};
      ValueOrder.InPlace order = ValueOrder.of(SCHEMA.column(name).type());
      List<Tuple> present = rows.stream().filter(row -> !row.isNull(name)).toList();
      for (Tuple a : present) {
        for (Tuple b : present) {
          assertThat(signum(order.compare(a, at[0], b, at[0])))
              .as("%s and %s", a.get(name), b.get(name))
              .isEqualTo(signum(Key.from(a, at).compareTo(Key.from(b, at))))
              .isEqualTo(signum(Arrays.compareUnsigned(encoded(a, name), encoded(b, name))));
        }
      }
    }
  }

  private static byte[] encoded(Tuple row, String column) {
    ByteSink out = new ByteSink();
    new KeyEncoder(SCHEMA, List.of(column)).encode(row, out);
    return out.toArray();
  }

  @Test
  public void aFilterKeepsTheRowsWhoseKeysAreInItsRange() {
    Random random = new Random(6);
    List<String> names = new ArrayList<>(SCHEMA.names());
    for (int round = 0; round < 500; round++) {
      Collections.shuffle(names, random);
      List<String> columns = names.subList(0, 2);
      Key[] bounds = new Key[2];
      for (int i = 0; i < bounds.length; i++) {
        Key key = Key.from(rows.get(random.nextInt(rows.size())), SCHEMA.positions(columns));
        bounds[i] = random.nextInt(4) == 0 ? null : key.prefix(1 + random.nextInt(2));
      }
      assertAgrees(
          columns, new KeyRange(bounds[0], bounds[1], Inclusive.values()[random.nextInt(4)]));
    }
  }

  @Test
  public void soDoesOneWhoseBoundsTheColumnCannotHold() {
    assertAgrees(List.of("i8"), KeyRange.of(Key.of(-1.5), Key.of(1000)));
    assertAgrees(List.of("u64"), KeyRange.of(Key.of(-1), Key.of(2.5)));
    assertAgrees(List.of("f32"), KeyRange.of(Key.of(1.5000000001), null));
    assertAgrees(List.of("colour"), KeyRange.of(Key.of("c"), Key.of("h")));
    assertAgrees(List.of("time_ms"), KeyRange.of(Key.of(LocalTime.MAX), null));
  }

  private void assertAgrees(List<String> columns, KeyRange range) {
    RangeFilter filter = new RangeFilter(columns, range, SCHEMA);
    for (Tuple row : rows) {
      Key key = Key.from(row, SCHEMA.positions(columns));
      assertThat(filter.contains(row)).as("%s in %s", key, range).isEqualTo(range.contains(key));
    }
  }
}
