package dev.inlay.manifest;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ManifestTest {
  private static final String PADAWAN =
      """
      {"index_columns": ["day", "n"], "files": ["a.parquet", "b.parquet"], "sizes": [7, 8],
       "lower_bounds": [[{"$date": "2024-01-01"}, null], [{"$date": "2024-01-03"}, 4]],
       "upper_bounds": [[{"$date": "2024-01-03"}, 3], [{"$date": "2024-01-05"}, NaN]],
       "max_partition_index": 5}""";

  @Rule public final TemporaryFolder temp = new TemporaryFolder();

  @Test
  public void boundsOfEveryKindReadBackEqual() throws IOException {
    Schema schema = RandomRows.SCALARS;
    int[] all = IntStream.range(0, schema.size()).toArray();
    List<Partition> partitions = new ArrayList<>();
    for (Tuple row : new RandomRows(1).rows(schema, 1000)) {
      Key key = Key.from(row, all);
      partitions.add(new Partition("f" + partitions.size(), 1L, key, key, true, 9L, 0xFFFFFFFFL));
    }
    Manifest read =
        parse(
            json(
                Manifest.of(schema.names(), partitions)
                    .withSchema(schema)
                    .withPartitionIndexes(3, 2000)));
    assertThat(read.partitions()).isEqualTo(partitions);
    assertThat(read.schema()).contains(schema);
    assertThat(List.of(read.minPartitionIndex(), read.maxPartitionIndex()))
        .containsExactly(3L, 2000L);
  }

  @Test
  public void valuesAreSpelledAsPythonReadsThem() throws IOException {
    assertSpelled(0.1f, "0.10000000149011612");
    assertSpelled(Double.NEGATIVE_INFINITY, "-Infinity");
    assertSpelled("é", "\"\\u00E9\"");
    assertSpelled(new BigDecimal("1.50"), "{\"$decimal\":\"1.50\"}");
    assertSpelled(LocalDateTime.of(2024, 1, 3, 4, 5), "{\"$datetime\":\"2024-01-03T04:05:00\"}");
    assertSpelled(Instant.ofEpochMilli(100), "{\"$datetime\":\"1970-01-01T00:00:00.100+00:00\"}");
    assertSpelled(Duration.ofMillis(-1), "{\"$timedelta\":\"-1d86399s999000u\"}");
    assertSpelled(Duration.ofNanos(-1), "{\"$nanoseconds\":\"-1\"}");
    assertSpelled(LocalDate.of(0, 1, 1), "{\"$far_date\":\"0000-01-01\"}");
  }

  @Test
  public void readsWhatPadawanWrote() throws IOException {
    Manifest manifest = parse(PADAWAN);
    Key lower = Key.of(LocalDate.of(2024, 1, 3), 4);
    Key upper = Key.of(LocalDate.of(2024, 1, 5), Double.NaN);
    assertThat(manifest.partitions().get(1))
        .isEqualTo(new Partition("b.parquet", 8L, lower, upper, false, null, null));
    assertThat(manifest.maxPartitionIndex()).isEqualTo(5);
    assertThat(manifest.schema()).isEmpty();
    assertThat(manifest.isSorted()).isFalse();
  }

  @Test
  public void unknownFactsStayUnknownAndNoIndexMeansEmptyBounds() throws IOException {
    List<Partition> unknown = List.of(new Partition("a", null, null, null, false, null, null));
    assertThat(parse(json(Manifest.of(List.of("k"), unknown))).partitions()).isEqualTo(unknown);
    assertThat(json(Manifest.of(List.of(), unknown))).contains("\"lower_bounds\":[[]]");
  }

  @Test
  public void isSortedNeedsDisjointFilesInOrder() {
    assertThat(indexed(range("a", 1, 2), range("b", 3, 3)).isSorted()).isTrue();
    assertThat(indexed(range("a", 1, 3), range("b", 3, 4)).isSorted()).isFalse();
    assertThat(indexed(range("b", 3, 3), range("a", 1, 2)).isSorted()).isFalse();
    assertThat(Manifest.of(List.of(), List.of()).isSorted()).isFalse();
  }

  @Test
  public void damageIsNamed() {
    for (int length = 0; length < PADAWAN.length(); length++) {
      assertRefused(PADAWAN.substring(0, length), "damaged");
    }
    assertRefused("[".repeat(100_000), "damaged");
    assertRefused(PADAWAN.replace("[7, 8]", "[7]"), "'sizes' has 1 entries for 2 files");
    assertRefused(PADAWAN.replace("[7, 8]", "[7, \"8\"]"), "'sizes'");
    assertRefused(PADAWAN.replace("\"files\"", "\"fils\""), "'files' is missing");
    assertRefused(PADAWAN.replace("01-05", "13-05"), "2024-13-05");
    assertRefused(PADAWAN.replace("01-05", "01-02"), "'b.parquet' is above");
    assertRefused(PADAWAN.replace(", 4]", "]"), "1 values for 2 index columns");
    assertRefused(PADAWAN.replace("b.parquet", "a.parquet"), "listed twice");
    assertRefused("{\"files\": 1, \"inlay\": {\"version\": 3}}", "format version 3");
  }

  @Test
  public void anEntryOutsideTheFolderIsRefusedByName() {
    for (String entry : List.of("../x.parquet", "/x.parquet", "file:x", "..", Manifest.FILE)) {
      assertRefused(PADAWAN.replace("b.parquet", entry), "'" + entry + "' points outside");
    }
  }

  @Test
  public void aStaleChecksumFileDoesNotMatter() throws IOException {
    FileSystem fs = FileSystem.getLocal(new Configuration());
    Path folder = new Path(temp.getRoot().toURI());
    assertThat(Manifest.existsIn(fs, folder)).isFalse();
    try (OutputStream out = fs.create(new Path(folder, Manifest.FILE))) {
      indexed().writeTo(out);
    }
    Files.writeString(temp.getRoot().toPath().resolve(Manifest.FILE), PADAWAN);
    assertThat(Manifest.existsIn(fs, folder)).isTrue();
    assertThat(Manifest.read(fs, folder).partitions()).hasSize(2);
  }

  @Test
  public void holdsAHundredThousandPartitions() throws IOException {
    Partition[] many =
        IntStream.range(0, 100_000).mapToObj(i -> range("f" + i, i, i)).toArray(Partition[]::new);
    Manifest read = parse(json(indexed(many)));
    assertThat(read.partitions().equals(List.of(many))).isTrue();
    assertThat(read.isSorted()).isTrue();
  }

  private static void assertSpelled(Object value, String spelling) throws IOException {
    Manifest manifest = indexed(range("a", value, value));
    assertThat(json(manifest)).contains("\"lower_bounds\":[[" + spelling + "]]");
    assertThat(parse(json(manifest)).partitions()).isEqualTo(manifest.partitions());
  }

  private static void assertRefused(String json, String message) {
    assertThatThrownBy(() -> parse(json))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("out/manifest", message);
  }

  private static Partition range(String file, Object lower, Object upper) {
    return new Partition(file, 1L, Key.of(lower), Key.of(upper), true, 100L, 7L);
  }

  private static Manifest indexed(Partition... partitions) {
    return Manifest.of(List.of("k"), List.of(partitions));
  }

  private static String json(Manifest manifest) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    manifest.writeTo(out);
    return out.toString(US_ASCII);
  }

  private static Manifest parse(String json) throws IOException {
    return ManifestReader.read(new ByteArrayInputStream(json.getBytes(UTF_8)), "out/manifest");
  }
}
