package dev.inlay.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.Test;

public class TextTest {
  private static String text(String type, Object value) {
    return ValueText.of(Tuple.of(Schema.parse("v:" + type), value), 0);
  }

  @Test
  public void scalarsHaveOneSpelling() {
    assertThat(text("decimal(20,10)", new BigDecimal("1e-9"))).isEqualTo("0.0000000010");
    assertThat(text("float", 0.1f)).isEqualTo("0.1");
    assertThat(text("ulong", new BigInteger("18446744073709551615")))
        .isEqualTo("18446744073709551615");
    assertThat(text("bytes", new byte[] {0, -1})).isEqualTo("\\x00ff");
    assertThat(text("time", LocalTime.NOON)).isEqualTo("12:00:00");
    assertThat(text("timestamp", LocalDateTime.of(2024, 2, 29, 0, 0)))
        .isEqualTo("2024-02-29T00:00:00");
    assertThat(text("timestamptz", Instant.ofEpochMilli(-1))).isEqualTo("1969-12-31T23:59:59.999Z");
  }

  @Test
  public void theEndOfTheDayIsNotItsStart() {
    Tuple row = new Tuple(Schema.parse("v:time"));
    row.setLong(0, 86_400_000_000L);
    assertThat(ValueText.of(row, 0)).isEqualTo("24:00:00");
  }

  @Test
  public void aKeyQuotesWhatWouldBeAmbiguous() {
    assertThat(ValueText.of(Key.of(7, "a, b", "", null, "null")))
        .isEqualTo("7,\"a, b\",\"\",null,\"null\"");
  }

  @Test
  public void nestedValuesAreJson() {
    assertThat(text("list<double>", Arrays.asList(1.5, null, Double.NaN)))
        .isEqualTo("[1.5,null,\"NaN\"]");
    assertThat(
            text(
                "map<date,struct<s:string,ok:boolean>>",
                Map.of(LocalDate.EPOCH, List.of("\"", true))))
        .isEqualTo("{\"1970-01-01\":{\"s\":\"\\\"\",\"ok\":true}}");
  }

  @Test
  public void pathsAreShownAsTypedButWithoutPasswords() {
    assertThat(PathText.of(new Path("file:/Q1, 50% [final] é/a#b?")))
        .isEqualTo("/Q1, 50% [final] é/a#b?");
    assertThat(PathText.of(new Path("ftp://me:p@ss@host:21/a.csv")))
        .isEqualTo("ftp://host:21/a.csv");
    assertThat(PathText.of(new Path("hdfs:///a.csv"))).isEqualTo("hdfs:///a.csv");
  }
}
