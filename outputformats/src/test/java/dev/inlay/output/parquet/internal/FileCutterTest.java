package dev.inlay.output.parquet.internal;

import static dev.inlay.output.parquet.internal.ParquetSettings.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.internal.batch.KeyedRows;
import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FileCutterTest {
  private static final Schema SCHEMA = Schema.parse("k:int,v:bytes");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Random random = new Random(1);
  private Folder folder;

  @Before
  public void makeFolder() {
    folder = new Folder(temporary.getRoot().toPath());
  }

  @Test
  public void distinctKeysMakeTheFewestFilesOfEvenSize() throws IOException {
    assertThat(cut(rows(2101, i -> i, i -> 0), 1000, UNLIMITED))
        .extracting(Partition::rows)
        .containsExactly(701L, 700L, 700L);
  }

  @Test
  public void onlyASingleKeyExceedsTheRowLimit() throws IOException {
    assertThat(cut(rows(1000, i -> i < 100 ? i : Math.max(100, i - 799), i -> 0), 300, UNLIMITED))
        .extracting(Partition::rows)
        .containsExactly(100L, 800L, 100L);
  }

  @Test
  public void bothLimitsHoldForAnyMixOfKeysAndRowSizes() throws IOException {
    for (int round = 0; round < 60; round++) {
      int keyRows = 1 << random.nextInt(11);
      int rowBytes = 1 << random.nextInt(10);
      int[] key = {0};
      List<Tuple> rows =
          rows(
              2000,
              i -> random.nextInt(keyRows) == 0 ? ++key[0] : key[0],
              i -> random.nextInt(200) == 0 ? 30 * rowBytes : random.nextInt(rowBytes));
      cut(rows, 20 + random.nextInt(3000), 3000 << random.nextInt(7));
    }
  }

  @Test
  public void filesAverageOverAQuarterOfTheByteLimit() throws IOException {
    long limit = 128 << 10;
    List<List<Tuple>> inputs =
        List.of(
            rows(9000, i -> i, i -> i < 6000 ? 10 : 500),
            // Each key's rows are far over the limit before compression, and far under it after.
            IntStream.range(0, 60_000)
                .mapToObj(
                    i ->
                        Tuple.of(SCHEMA, i / 1000, ("x".repeat(200) + random.nextInt()).getBytes()))
                .toList());
    for (List<Tuple> rows : inputs) {
      List<Partition> files = cut(rows, UNLIMITED, limit);
      assertThat(files.size()).isGreaterThan(1);
      assertThat(files.stream().mapToLong(Partition::bytes).average().orElseThrow())
          .isGreaterThan(limit / 4.0);
    }
  }

  @Test
  public void theByteLimitHoldsForEveryTypeAndCodec() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      List<Tuple> rows = new RandomRows(5).rows(schema, 2500);
      for (Codec codec : Codec.values()) {
        var settings = new ParquetSettings(schema, List.of(), codec, UNLIMITED, 50_000);
        List<Partition> files = folder.write(settings, rows);
        assertThat(files).hasSizeGreaterThan(1).allMatch(file -> file.bytes() <= 50_000);
        assertThat(files.stream().mapToLong(Partition::rows).sum()).isEqualTo(rows.size());
      }
    }
  }

  @Test
  public void unsortedRowsGetExactBounds() throws IOException {
    var settings = new ParquetSettings(SCHEMA, List.of("k"), Codec.ZSTD, 600, UNLIMITED);
    List<Partition> files =
        folder.write(settings, rows(1200, i -> i < 600 ? i * 7 % 600 : i, i -> 0));
    assertThat(files).extracting(Partition::lower).containsExactly(Key.of(0), Key.of(600));
    assertThat(files).extracting(Partition::upper).containsExactly(Key.of(599), Key.of(1199));
    assertThat(files).extracting(Partition::sorted).containsExactly(false, true);
  }

  private List<Tuple> rows(int count, IntUnaryOperator key, IntUnaryOperator randomBytes) {
    List<Tuple> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] value = new byte[randomBytes.applyAsInt(i)];
      random.nextBytes(value);
      rows.add(Tuple.of(SCHEMA, key.applyAsInt(i), value));
    }
    return rows;
  }

  /** Cuts sorted rows, some keys passed on their own, and checks all that is promised of files. */
  private List<Partition> cut(List<Tuple> rows, long rowLimit, long byteLimit) throws IOException {
    var settings = new ParquetSettings(SCHEMA, List.of("k"), Codec.ZSTD, rowLimit, byteLimit);
    List<Partition> files;
    try (PartitionWriter writer = new PartitionWriter(settings, folder, true, Folder.MEMORY)) {
      FileCutter cutter = new FileCutter(writer, true);
      cutter.expect(rows.size());
      KeyedRows batch = new KeyedRows(settings.schema(), settings.index());
      for (int i = 0; i < rows.size(); i++) {
        batch.add(rows.get(i));
        boolean last = i + 1 == rows.size();
        if (last
            || (rows.get(i).getInt(0) != rows.get(i + 1).getInt(0) && random.nextInt(3) == 0)) {
          if (batch.compareKeys(0, batch.count() - 1) == 0) {
            cutter.writeKey(RowSpan.of(batch, 0, batch.count()));
          } else {
            cutter.write(batch, batch.count());
          }
          batch.clear();
        }
      }
      files = writer.finish();
    }
    int next = 0;
    for (Partition file : files) {
      int end = next + Math.toIntExact(file.rows());
      assertThat(file.lower()).isEqualTo(Key.of(rows.get(next).get(0)));
      assertThat(file.upper()).isEqualTo(Key.of(rows.get(end - 1).get(0)));
      assertThat(end == rows.size() || rows.get(end).getInt(0) > rows.get(end - 1).getInt(0))
          .isTrue();
      byte[] bytes = Files.readAllBytes(folder.path().resolve(file.file()));
      CRC32C checksum = new CRC32C();
      checksum.update(bytes);
      assertThat(file.bytes()).isEqualTo(bytes.length);
      assertThat(file.crc32c()).isEqualTo(checksum.getValue());
      if (!file.lower().equals(file.upper())) {
        assertThat(file.rows()).isLessThanOrEqualTo(rowLimit);
        assertThat(file.bytes()).isLessThanOrEqualTo(byteLimit);
      }
      next = end;
    }
    assertThat(next).isEqualTo(rows.size());
    return files;
  }

  @Test
  public void noSortedFileEndsInANanThatHidesNumbers() throws IOException {
    Schema schema = Schema.parse("s:string,d:decimal(30,0),x:double,y:float");
    for (int round = 0; round < 60; round++) {
      List<String> index = schema.names().subList(round % 3, 4);
      int[] positions = schema.positions(index);
      int values = 2 + random.nextInt(12);
      List<Tuple> rows = new ArrayList<>();
      for (int i = 0; i < 1500; i++) {
        rows.add(
            Tuple.of(
                schema,
                random.nextBoolean() ? null : "a\0",
                BigDecimal.valueOf(random.nextInt(3) * 300 - 300),
                numberOrNan(values),
                (float) numberOrNan(values)));
      }
      rows.sort(Comparator.comparing(row -> Key.from(row, positions)));
      int limit = 100 + random.nextInt(1500);
      var settings = new ParquetSettings(schema, index, Codec.NONE, limit, UNLIMITED);
      List<Key> keys = rows.stream().map(row -> Key.from(row, positions)).toList();
      List<Partition> files;
      try (PartitionWriter writer = new PartitionWriter(settings, folder, true, Folder.MEMORY)) {
        FileCutter cutter = new FileCutter(writer, true);
        KeyedRows batch = new KeyedRows(settings.schema(), settings.index());
        for (int i = 0; i < rows.size(); i++) {
          batch.add(rows.get(i));
          if (i + 1 == rows.size() || (round % 10 == 0 && !keys.get(i).equals(keys.get(i + 1)))) {
            if (round % 10 == 0) {
              cutter.writeKey(RowSpan.of(batch, 0, batch.count()));
            } else {
              cutter.write(batch, batch.count());
            }
            batch.clear();
          }
        }
        files = writer.finish();
      }
      int next = 0;
      for (Partition file : files) {
        List<Key> own = keys.subList(next, next + Math.toIntExact(file.rows()));
        next += own.size();
        Key upper = own.get(own.size() - 1);
        assertThat(file.upper()).isEqualTo(upper);
        assertThat(own.size() <= limit || own.get(0).equals(upper)).isTrue();
        IntStream.range(0, upper.size())
            .filter(i -> "NaN".equals(String.valueOf(upper.get(i))))
            .findFirst()
            .ifPresent(
                nan ->
                    assertThat(own)
                        .filteredOn(key -> key.prefix(nan).equals(upper.prefix(nan)))
                        .allMatch(key -> key.prefix(nan + 1).equals(upper.prefix(nan + 1))));
      }
      assertThat(next).isEqualTo(rows.size());
      if (round % 10 != 0) {
        assertThat(files).hasSizeLessThanOrEqualTo(3 * (1 + rows.size() / limit));
      }
    }
  }

  private double numberOrNan(int values) {
    int value = random.nextInt(values);
    return value == 0 ? Double.NaN : value;
  }
}
