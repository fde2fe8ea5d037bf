package dev.inlay.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.Test;

public class BoundsTest {
  private static Object parse(String type, String text) {
    return Bounds.parse(text, Column.of("k", Type.parse(type)));
  }

  @Test
  public void aBoundMayLieBetweenOrBeyondTheValuesOfItsColumn() {
    assertThat(parse("int", "2.5")).isEqualTo(new BigDecimal("2.5"));
    assertThat(parse("ubyte", "-1e30")).isEqualTo(new BigDecimal("-1e30"));
    assertThat(parse("long", "-Infinity")).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(parse("float", "12.3")).isEqualTo(12.3f);
    assertThat(parse("float", "12.30000001")).isEqualTo(12.30000001);
    assertThat(parse("enum(a,c)", "b")).isEqualTo("b");
    assertThat(parse("json", "{")).isEqualTo("{");
    assertThat(parse("date", "+999999999-12-31")).isEqualTo(LocalDate.MAX);
    assertThat(parse("time(ms)", "12:00:00.123456789"))
        .isEqualTo(LocalTime.of(12, 0, 0, 123456789));
    assertThat(parse("timestamp(ns)", "-999999999-01-01T00:00")).isEqualTo(LocalDateTime.MIN);
    assertThat(parse("timestamp", ValueText.ofScalar(LocalDateTime.MAX)))
        .isEqualTo(LocalDateTime.MAX);
    assertThat(parse("duration(ms)", "PT0.000000001S")).isEqualTo(Duration.ofNanos(1));
  }

  @Test
  public void takesTheSpellingsOfIsoAndOfCsv() {
    Instant noon = Instant.parse("2024-01-01T12:00:00Z");
    for (String text :
        List.of(
            "2024-01-01 12:00",
            "2024-01-01t12:00z",
            "2024-01-01T12:00:00.Z",
            "2024-01-01T13:00:30+01:00:30",
            "2024/01/01 12:00 PM",
            " 2024-01-01T11:00-01\n")) {
      assertThat(parse("timestamptz", text)).as(text).isEqualTo(noon);
    }
    assertThat(parse("timestamp", "2024-01-01")).isEqualTo(LocalDateTime.of(2024, 1, 1, 0, 0));
    assertThat(parse("boolean", "yes")).isEqualTo(true);
    assertThat(parse("bytes", "\\x00ff")).isEqualTo(new byte[] {0, -1});
    assertThat(parse("uuid", "0-0-0-0-1")).isEqualTo(new UUID(0, 1));
  }

  @Test
  public void refusesTextThatIsNoValue() {
    for (String pair :
        List.of(
            "int x",
            "int NA",
            "int ",
            "int 1e401",
            "int 1e9999999999",
            "date 2023-02-29",
            "date 12:00",
            "time 2024-01-01",
            "timestamp 2024-01-01T00:00Z",
            "bytes \\xf",
            "uuid 1",
            "duration 1",
            "boolean ",
            "list<int> [1]")) {
      String[] parts = pair.split(" ", -1);
      assertThatThrownBy(() -> parse(parts[0], parts[1]), "%s", pair)
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("\"k\"");
    }
  }

  @Test
  public void everyKeyIsReadBackFromItsText() {
    for (Tuple row : new RandomRows(4).rows(RandomRows.SCALARS, 300)) {
      for (int i = 0; i < row.size(); i++) {
        if (!row.isNull(i)) {
          assertThat(Key.of(Bounds.parse(ValueText.of(row, i), row.column(i))))
              .isEqualTo(Key.of(row.get(i)));
        }
      }
    }
  }

  @Test
  public void aBoundTakesItsColumnsClassesWhereItFits() {
    Schema columns = Schema.parse("at:timestamp,n:long,raw:bytes");
    LocalDate day = LocalDate.of(2024, 1, 1);
    Key fitted = Bounds.fit(Key.of(day, 2, "a"), columns);
    assertThat(fitted.values()).containsExactly(day.atStartOfDay(), 2L, new byte[] {'a'});
    assertThat(Bounds.fits(fitted, columns)).isTrue();
    Key between = Bounds.fit(Key.of(null, 2.5), columns);
    assertThat(between.values()).containsExactly(null, 2.5);
    assertThat(Bounds.fits(between, columns)).isFalse();
    assertThatThrownBy(() -> Bounds.fit(Key.of(7), columns)).isInstanceOf(UsageException.class);
  }
}
