package dev.inlay.output.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.codec.Bytes;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Util;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ParquetRowWriterTest {
  private static Connection duckDb;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Folder folder;

  @BeforeClass
  public static void connect() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterClass
  public static void disconnect() throws SQLException {
    duckDb.close();
  }

  @Before
  public void makeFolder() {
    folder = new Folder(temporary.getRoot().toPath());
  }

  @Test
  public void parquetJavaReadsEveryTypeBack() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      for (int count : new int[] {1, 7, 257, 3000}) {
        List<Tuple> rows = new RandomRows(count).rows(schema, count);
        assertThat(ExampleRows.read(folder.writeOne(Codec.ZSTD, rows), schema)).isEqualTo(rows);
      }
    }
  }

  @Test
  public void dictionariesOfEveryTypeReadBack() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      List<Tuple> few = new RandomRows(1).rows(schema, 90);
      List<Tuple> rows = new Random(2).ints(2000, 0, few.size()).mapToObj(few::get).toList();
      assertThat(ExampleRows.read(folder.writeOne(Codec.ZSTD, rows), schema)).isEqualTo(rows);
    }
  }

  @Test
  public void everyEncodingAndCodecReadsBackInBothReaders() throws Exception {
    Schema schema = Schema.parse("rising:long,wraps:int,runs:int,late:string,rare:double,no:null");
    Random random = new Random(3);
    List<Tuple> rows = new ArrayList<>();
    for (int i = 0; i < 70_000; i++) {
      rows.add(
          Tuple.of(
              schema,
              Long.MAX_VALUE - 9 * 70_000L + 9L * i + random.nextInt(9),
              Integer.MAX_VALUE - 500 + i * 7,
              i / 45 % 300,
              // A dictionary that the first page is happy with and a later one outgrows.
              "value " + (i < 25_000 ? i % 10 : i),
              i % 30_000 == 29_999 ? 1.5 : null,
              null));
    }
    List<String> expected = rows.stream().map(row -> row.toList().toString()).toList();
    for (Codec codec : Codec.values()) {
      Path file = folder.writeOne(codec, rows);
      assertThat(query("from '%s'", file)).as("%s", codec).isEqualTo(expected);
    }
    assertThat(
            query(
                "select encodings from parquet_metadata('%s')", folder.writeOne(Codec.ZSTD, rows)))
        .isNotEmpty()
        .noneMatch(encodings -> encodings.contains("DELTA"));
    Path file = folder.writeCompact(rows);
    assertThat(query("from '%s'", file)).isEqualTo(expected);
    assertThat(ExampleRows.read(file, schema)).isEqualTo(rows);
    assertThat(query("select encodings from parquet_metadata('%s') limit 4", file))
        .satisfiesExactly(
            rising -> assertThat(rising).contains("DELTA_BINARY_PACKED"),
            wraps -> assertThat(wraps).contains("DELTA_BINARY_PACKED"),
            runs -> assertThat(runs).contains("RLE_DICTIONARY"),
            late -> assertThat(late).contains("RLE_DICTIONARY", "PLAIN"));
  }

  @Test
  public void compactSplitsOnlyTheRealsThatCompressBetterSo() throws Exception {
    Schema schema = Schema.parse("measured:double,single:float,price:double");
    Random random = new Random(4);
    List<Tuple> rows = new ArrayList<>();
    for (int i = 0; i < 30_000; i++) {
      Double measured = i % 7 == 0 ? null : random.nextGaussian();
      rows.add(
          Tuple.of(
              schema,
              measured,
              (float) random.nextGaussian(17, 2),
              random.nextInt(10_000_000) / 100.0));
    }
    assertThat(
            query(
                "select encodings from parquet_metadata('%s')", folder.writeOne(Codec.ZSTD, rows)))
        .hasSize(3)
        .noneMatch(encodings -> encodings.contains("SPLIT"));
    Path file = folder.writeCompact(rows);
    assertThat(ExampleRows.read(file, schema)).isEqualTo(rows);
    assertThat(query("from '%s'", file))
        .isEqualTo(rows.stream().map(row -> row.toList().toString()).toList());
    assertThat(query("select encodings like '%%SPLIT%%' from parquet_metadata('%s')", file))
        .containsExactly("[true]", "[true]", "[false]");
  }

  @Test
  public void duckDbSeesTheLogicalTypes() throws Exception {
    Schema schema =
        Schema.parse(
            "a:byte,b:uint,c:ulong,d:decimal(9,2),e:decimal(38,1),f:date,g:time(ms),h:timestamp,"
                + "i:timestamptz,j:uuid,k:enum(x,y),l:list<struct<n:int>>,m:map<int,string>");
    Tuple row =
        Tuple.of(
            schema,
            -5,
            4_000_000_000L,
            new BigInteger("18446744073709551615"),
            new BigDecimal("-0.10"),
            new BigDecimal("-12345678901234567890123.4"),
            LocalDate.of(1969, 12, 31),
            LocalTime.of(1, 2, 3, 4_000_000),
            LocalDateTime.of(2024, 2, 29, 23, 59, 58),
            Instant.ofEpochSecond(60),
            new UUID(-1, 2),
            "y",
            Arrays.asList(List.of(1), null),
            Map.of(7, "seven"));
    Path file = folder.writeOne(Codec.ZSTD, List.of(row));
    assertThat(query("select columns(* exclude i)::varchar, epoch(i)::int from '%s'", file))
        .containsExactly(
            "[-5, 4000000000, 18446744073709551615, -0.10, -12345678901234567890123.4, 1969-12-31,"
                + " 01:02:03.004, 2024-02-29 23:59:58, ffffffff-ffff-ffff-0000-000000000002, y,"
                + " [{'n': 1}, NULL], {7=seven}, 60]");
  }

  @Test
  public void statisticsAreTheTrueBounds() throws Exception {
    Schema schema =
        RandomRows.SCALARS.select(
            List.of("bool", "i8", "i32", "i64", "u16", "u32", "u64", "d9", "d18", "d38", "day"));
    Path file = folder.writeOne(Codec.ZSTD, new RandomRows(4).rows(schema, 500));
    for (String column : schema.names()) {
      // The casts keep DuckDB from answering out of the statistics.
      String real = "select min(v)::varchar, max(v)::varchar, count(*) - count(v) from ";
      assertThat(
              query(
                  "select stats_min_value, stats_max_value, stats_null_count"
                      + " from parquet_metadata('%s') where path_in_schema = '%s'",
                  file, column))
          .as(column)
          .isEqualTo(query(real + "(select unnest([%s]) v from '%s')", column, file));
    }
  }

  @Test
  public void pruningByStatisticsLosesNoRow() throws Exception {
    Schema schema = Schema.parse("x:double,f:float,s:string,b:bytes");
    byte[] greatestBytes = new byte[300];
    Arrays.fill(greatestBytes, (byte) 0xFF);
    String longText = "é".repeat(200);
    Path file =
        folder.writeOne(
            Codec.ZSTD,
            List.of(
                Tuple.of(schema, 1.0, -2.5f, longText + "a", greatestBytes),
                Tuple.of(schema, Double.NaN, -0.5f, longText + "z", new byte[1]),
                Tuple.of(schema, -3.0, -7f, "a\0", new byte[0])));
    for (String test :
        List.of(
            "x > 5",
            "x < 0",
            "f > -1",
            "f < -6",
            "s = '" + longText + "z'",
            "s < 'b'",
            "b > '\\xFF'::blob")) {
      assertThat(query("select count(*) from '%s' where %s", file, test))
          .as(test)
          .containsExactly("[1]");
    }
  }

  @Test
  public void footerHasIndexesOrderAndUnits() throws IOException {
    Schema schema = Schema.parse("tags:struct<a:int,b:int>,k:double unit \"km\"");
    List<Tuple> rows = IntStream.range(0, 9).mapToObj(i -> Tuple.of(schema, null, i)).toList();
    FileMetaData footer = footer(folder.writeOne(Codec.ZSTD, rows, "K"));
    ColumnChunk key = footer.getRow_groups().get(0).getColumns().get(2);
    assertThat(key.getColumn_index_length()).isPositive();
    assertThat(key.getOffset_index_length()).isPositive();
    assertThat(footer.getColumn_orders().get(2).isSetTYPE_ORDER()).isTrue();
    assertThat(footer.getRow_groups().get(0).getSorting_columns())
        .containsExactly(new SortingColumn(2, false, true));
    assertThat(Schema.parse(footer.getKey_value_metadata().get(0).getValue())).isEqualTo(schema);

    List<Tuple> unsorted = List.of(rows.get(1), rows.get(0));
    assertThat(footer(folder.writeOne(Codec.ZSTD, unsorted, "k")).getRow_groups().get(0))
        .matches(group -> !group.isSetSorting_columns());
  }

  @Test
  public void aChunkSaysThatItHasNoNanOnlyIfItHasNone() throws IOException {
    Schema schema = Schema.parse("clean:double,tainted:double");
    List<Tuple> rows = List.of(Tuple.of(schema, 1, 1), Tuple.of(schema, 2, Double.NaN));
    assertThat(footer(folder.writeOne(Codec.ZSTD, rows)).getRow_groups().get(0).getColumns())
        .extracting(chunk -> chunk.getMeta_data().getStatistics())
        .satisfiesExactly(
            clean -> assertThat(clean.isSetNan_count() && clean.getNan_count() == 0).isTrue(),
            tainted -> assertThat(tainted.isSetNan_count() || tainted.isSetMax_value()).isFalse());
  }

  private static FileMetaData footer(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = Bytes.intLe(bytes, bytes.length - 8);
    return Util.readFileMetaData(
        new ByteArrayInputStream(bytes, bytes.length - 8 - length, length));
  }

  private static List<String> query(String sql, Object... arguments) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (var statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql.formatted(arguments))) {
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= columns; i++) {
          row.add(result.getObject(i));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
