package dev.inlay.tuple;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.testing.RandomRows;
import java.util.List;
import org.junit.Test;

public class WideningTest {
  @Test
  public void findsTheNarrowestTypeThatHoldsBoth() {
    """
    null | date | date
    byte | ubyte | short
    int | uint | long
    ubyte | ulong | ulong
    long | ulong | decimal(20,0)
    short | float | float
    int | float | double
    long | double | none
    int | decimal(4,2) | decimal(12,2)
    decimal(76,0) | decimal(2,1) | none
    date | timestamp(ms) | timestamp(ms)
    time(ms) | time(ns) | time(ns)
    timestamp | timestamptz | none
    json | enum(a) | string
    string | bytes | bytes
    string | long | none
    list<int not null> | list<long> | list<long>
    list<int> | int | none
    map<int,float> | map<long,double> | map<long,double>
    struct<a:int> | struct<a:long> | struct<a:long>
    struct<a:int> | struct<b:int> | none
    """
        .lines()
        .forEach(
            line -> {
              List<String> cells = List.of(line.split(" \\| ", -1));
              Type a = Type.parse(cells.get(0));
              Type b = Type.parse(cells.get(1));
              assertThat(a.widen(b).map(Type::toString).orElse("none"))
                  .as(line)
                  .isEqualTo(cells.get(2));
              assertThat(b.widen(a)).as(line).isEqualTo(a.widen(b));
            });
  }

  @Test
  public void noNumberChangesInTheWiderType() {
    List<Column> numbers =
        RandomRows.SCALARS.columns().subList(1, RandomRows.SCALARS.position("text"));
    for (Column narrow : numbers) {
      for (Column other : numbers) {
        narrow
            .type()
            .widen(other.type())
            .ifPresent(
                wide -> {
                  for (Tuple row : new RandomRows(1).rows(Schema.of(narrow), 100)) {
                    Tuple widened = Tuple.of(Schema.of(narrow.withType(wide)), row.get(0));
                    assertThat(Key.of(widened.get(0)))
                        .as("%s as %s", narrow, wide)
                        .isEqualTo(Key.of(row.get(0)));
                  }
                });
      }
    }
  }
}
