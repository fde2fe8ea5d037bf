package dev.inlay.tuple;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.RandomRows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.Test;

public class TupleTest {
  private static Tuple one(String type, Object value) {
    return Tuple.of(Schema.parse("v:" + type), value);
  }

  @Test
  public void everyValueSurvivesBoxingAndCopyingIntoAReusedRow() {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      Tuple copied = new Tuple(schema);
      for (Tuple row : new RandomRows(1).rows(schema, 500)) {
        assertThat(Tuple.of(schema, row.toList().toArray())).isEqualTo(row).hasSameHashCodeAs(row);
        copied.copyFrom(row);
        assertThat(copied).isEqualTo(row);
      }
    }
  }

  @Test
  public void storedFormsAreThoseOfParquetAndAvro() {
    assertThat(one("date", LocalDate.of(1969, 12, 31)).getLong(0)).isEqualTo(-1);
    assertThat(one("time(ms)", LocalTime.of(0, 0, 1)).getLong(0)).isEqualTo(1000);
    assertThat(one("timestamp", LocalDateTime.parse("1969-12-31T23:59:59.999999")).getLong(0))
        .isEqualTo(-1);
    assertThat(one("duration(ns)", Duration.ofNanos(Long.MIN_VALUE)).getLong(0))
        .isEqualTo(Long.MIN_VALUE);
    assertThat(one("decimal(9,2)", new BigDecimal("1.5")).getLong(0)).isEqualTo(150);
    assertThat(one("ulong", new BigInteger("18446744073709551615")).getLong(0)).isEqualTo(-1);
  }

  @Test
  public void aValueThatDoesNotFitIsRefused() {
    Map.<String, Object>ofEntries(
            Map.entry("byte", 128),
            Map.entry("ubyte", -1),
            Map.entry("long", 1.5),
            Map.entry("int", "7"),
            Map.entry("ulong", -1),
            Map.entry("float", 1e300),
            Map.entry("double", new BigDecimal("1e400")),
            Map.entry("decimal(3,1)", 100),
            Map.entry("decimal(9,1)", new BigDecimal("0.15")),
            Map.entry("enum(a,b)", "c"),
            Map.entry("timestamp(ms)", LocalDateTime.parse("2020-01-01T00:00:00.0001")),
            Map.entry("timestamp(ns)", LocalDateTime.parse("2300-01-01T00:00")),
            Map.entry("struct<a:int>", List.of(1, 2)),
            Map.entry("null", 0))
        .forEach(
            (type, value) ->
                assertThatThrownBy(() -> one(type, value), "%s", type)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("\"v\""));
  }

  @Test
  public void aGetterNamesTheColumnThatIsNullOrOfAnotherType() {
    Tuple row = Tuple.of(Schema.parse("n:long,s:string"), null, "x");
    assertThatThrownBy(() -> row.getLong("n")).hasMessage("\"n\" is null.");
    assertThatThrownBy(() -> row.getLong("s")).hasMessageContaining("\"s\" is of type string");
    assertThatThrownBy(() -> row.setDouble(0, 1)).hasMessageContaining("\"n\" is of type long");
  }

  @Test
  public void aCopyOwnsWhatTheRowOnlyBorrowed() {
    byte[] buffer = "abc".getBytes(UTF_8);
    Tuple row = new Tuple(Schema.parse("s:string"));
    row.borrowBytes(0, buffer, 1, 2);
    Tuple copy = row.copy();
    buffer[1] = 'X';
    assertThat(row.getString(0)).isEqualTo("Xc");
    assertThat(copy.getString(0)).isEqualTo("bc");
  }

  @Test
  public void copyingARowOntoItselfChangesNothing() {
    for (Tuple row : new RandomRows(2).rows(RandomRows.NESTED, 50)) {
      Tuple before = row.copy();
      row.copyFrom(row);
      assertThat(row).isEqualTo(before);
    }
  }

  @Test
  public void aFloatColumnHoldsOnlyFloats() {
    Tuple row = new Tuple(Schema.parse("f:float"));
    row.set(0, 0.1);
    assertThat(row.getDouble(0)).isEqualTo((double) 0.1f);
  }

  @Test
  public void aReusedListStartsEmpty() {
    Tuple row = one("list<int>", List.of(1, 2, 3));
    ValueList list = row.startList(0);
    list.add();
    assertThat(row).hasToString("[[null]]");
  }
}
