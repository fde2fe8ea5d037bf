package dev.inlay.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.index.Key;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;

public class ReleasedDatasetTest {
  private static final LocalDate FIRST_DAY = LocalDate.of(1969, 12, 31);
  private static final LocalDate SECOND_DAY = LocalDate.of(2024, 2, 29);
  private static final List<String> REJECTS =
      List.of(
          "dataset/_rejects/part0000000000-00000.jsonl",
          "dataset/_rejects/part0000000002-00000.jsonl");

  @Rule public final Release release = new Release();

  @Test
  public void hasItsColumnsIndexAndBounds() throws IOException {
    Dataset dataset = open("dataset");
    List<Key> keys = List.of(Key.of(1L, FIRST_DAY), Key.of(2L, SECOND_DAY), Key.of(3L, null));

    assertThat(dataset.schema()).hasToString(schemaText());
    assertThat(dataset.indexColumns()).containsExactly("id", "day");
    assertThat(dataset.sizes()).contains(List.of(1L, 1L, 1L));
    assertThat(dataset.lowerBounds()).contains(keys);
    assertThat(dataset.upperBounds()).contains(keys);
    assertThat(dataset.isSorted()).isTrue();
  }

  @Test
  public void hasEveryValue() throws IOException {
    Table rows = open("dataset").collect();

    assertThat(rows.column("id")).containsExactly(1L, 2L, 3L);
    assertThat(rows.schema().names()).containsExactlyInAnyOrderElementsOf(values().keySet());
    values()
        .forEach(
            (name, pair) -> {
              assertThat(rows.row(0).get(name)).as(name).isEqualTo(pair.first());
              assertThat(rows.row(1).get(name)).as(name).isEqualTo(pair.second());
              assertThat(rows.row(2).isNull(name)).as(name).isEqualTo(!name.equals("id"));
            });
  }

  @Test
  public void aFileAloneHasItsTypes() throws IOException {
    Path alone = release.file("alone.parquet");
    Files.copy(release.file("dataset/part0000000001.parquet"), alone);
    Table rows = open("alone.parquet").collect();

    assertThat(rows.schema()).hasToString(schemaText());
    assertThat(rows.rows()).containsExactly(open("dataset").collect().row(1));
  }

  @Test
  public void isSlicedByItsIndexAndOpensNoOtherFile() throws IOException {
    Files.writeString(release.file("dataset/part0000000000.parquet"), "not Parquet");

    assertThat(release.csv("dataset", "--from", "2", "--to", "3", "--columns", "id,day"))
        .containsExactly("id,day", "2,2024-02-29");
  }

  @Test
  public void verifiesUntilAByteChanges() throws IOException {
    Run.done("verify", release.file("dataset"));

    Path part = release.file("dataset/part0000000002.parquet");
    byte[] bytes = Files.readAllBytes(part);
    bytes[10] ^= 1;
    Files.write(part, bytes);
    Run.of("verify", release.file("dataset")).assertFails(1, "part0000000002.parquet", "checksum");
  }

  @Test
  public void takesAnAppendOfEveryTypeAndKeepsItsRejects() throws IOException {
    List<Tuple> old = open("dataset").collect().rows();

    Run run =
        Run.done(
            "import",
            release.file("sources/first.csv"),
            "-o",
            release.file("dataset"),
            "--append",
            "--on-error=controlled",
            "--max-errors=1");

    assertThat(run.err()).contains("2 written, 1 rejected");
    assertThat(open("dataset").collect().rows())
        .containsExactlyInAnyOrder(old.get(0), old.get(1), old.get(2), old.get(0), old.get(1));
    assertThat(open("dataset").indexColumns()).containsExactly("id", "day");
    assertThat(release.file("dataset/part0000000003.parquet")).exists();
    assertThat(release.file("dataset/_rejects").toFile().list()).hasSize(3);
    for (String name : REJECTS) {
      assertThat(release.file(name)).hasSameBinaryContentAs(Release.FIXTURES.resolve(name));
    }
    Run.done("verify", release.file("dataset"));
  }

  private Dataset open(String name) throws IOException {
    return Dataset.open(new Configuration(), release.path(name));
  }

  private static String schemaText() throws IOException {
    return String.join("", Release.lines("sources/schema.txt"));
  }

  /** A column's values in the first two rows. */
  private record Pair(Object first, Object second) {}

  private static Map<String, Pair> values() {
    Schema point = Schema.parse("x:double,tags:list<string>");
    Map<String, Pair> values = new LinkedHashMap<>();
    values.put("id", new Pair(1L, 2L));
    values.put("nothing", new Pair(null, null));
    values.put("flag", new Pair(false, true));
    values.put("i8", new Pair(-128, 127));
    values.put("i16", new Pair(-32_768, 32_767));
    values.put("i32", new Pair(Integer.MIN_VALUE, Integer.MAX_VALUE));
    values.put("i64", new Pair(Long.MIN_VALUE, Long.MAX_VALUE));
    values.put("u8", new Pair(0, 255));
    values.put("u16", new Pair(0, 65_535));
    values.put("u32", new Pair(0L, 4_294_967_295L));
    values.put("u64", new Pair(BigInteger.ZERO, new BigInteger("18446744073709551615")));
    values.put("f32", new Pair(-0.0f, Float.NaN));
    values.put("f64", new Pair(0.1, Double.NEGATIVE_INFINITY));
    values.put("d9", decimals("-9999999.99", "1.50"));
    values.put("d18", decimals("-0.0001", "99999999999999.9999"));
    values.put("d40", decimals("-1.00000", "12345678901234567890123456789012345.67890"));
    values.put("text", new Pair("a, \"b\"", "Ærø 星"));
    values.put("band", new Pair("g", "r"));
    values.put("doc", new Pair("[]", "{\"a\":1}"));
    values.put("blob", new Pair(new byte[] {0, -1}, new byte[] {127}));
    values.put(
        "uid", new Pair(new UUID(0, 1), UUID.fromString("123e4567-e89b-12d3-a456-426614174000")));
    values.put("day", new Pair(FIRST_DAY, SECOND_DAY));
    Map.of("ms", 123_000_000, "us", 123_456_000, "ns", 123_456_789)
        .forEach((unit, nanos) -> putTimes(values, unit, nanos));
    values.put("items", new Pair(List.of(), Arrays.asList(1, null)));
    values.put("point", new Pair(Tuple.of(point, null, null), Tuple.of(point, 1.5, List.of("a"))));
    values.put("counts", new Pair(Map.of(), Map.of("a", 1L, "b", 2L)));
    return values;
  }

  private static Pair decimals(String first, String second) {
    return new Pair(new BigDecimal(first), new BigDecimal(second));
  }

  private static void putTimes(Map<String, Pair> values, String unit, int nanos) {
    LocalTime late = LocalTime.of(23, 59, 59, nanos);
    values.put("time_" + unit, new Pair(LocalTime.ofNanoOfDay(nanos), late));
    values.put(
        "timestamp_" + unit,
        new Pair(LocalDateTime.of(FIRST_DAY, late), SECOND_DAY.atTime(12, 0, 0, nanos)));
    values.put(
        "timestamptz_" + unit,
        new Pair(
            Instant.ofEpochSecond(-1, nanos),
            Instant.parse("2024-02-29T12:00:00Z").plusNanos(nanos)));
    values.put(
        "duration_" + unit,
        new Pair(Duration.ofSeconds(1, nanos).negated(), Duration.ofSeconds(3600, nanos)));
  }
}
