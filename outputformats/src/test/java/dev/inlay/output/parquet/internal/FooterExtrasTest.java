package dev.inlay.output.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.manifest.Partition;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Message;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Bloom filters and Arrow's note of the schema. */
public class FooterExtrasTest {
  private static final Schema SCHEMA = Schema.parse("n:long,i:int,s:string,few:int");
  private static final long NO_LIMIT = ParquetSettings.UNLIMITED;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private List<Partition> write(int count, long byteLimit) throws IOException {
    List<Tuple> rows =
        IntStream.range(0, count)
            .mapToObj(i -> Tuple.of(SCHEMA, 2L * i, -2 * i, "s" + 2 * i, i % 2))
            .toList();
    var settings =
        new ParquetSettings(SCHEMA, List.of(), Codec.ZSTD, NO_LIMIT, byteLimit, SCHEMA.names());
    return new Folder(temporary.getRoot().toPath()).write(settings, rows);
  }

  @Test
  public void duckDbFindsEveryValueAndExcludesMostOthers() throws Exception {
    String file = new File(temporary.getRoot(), write(30_000, NO_LIMIT).get(0).file()).getPath();
    int absentButAdmitted = 0;
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = database.createStatement()) {
      for (int value = 0; value < 60_000; value += 2001) {
        for (String probe : List.of("'n', " + value, "'i', " + -value, "'s', 's" + value + "'")) {
          try (ResultSet found =
              statement.executeQuery(
                  "select bloom_filter_excludes from parquet_bloom_probe('%s', %s)"
                      .formatted(file, probe))) {
            assertThat(found.next()).isTrue();
            assertThat(value % 2 == 0 && found.getBoolean(1)).as(probe).isFalse();
            absentButAdmitted += value % 2 == 1 && !found.getBoolean(1) ? 1 : 0;
          }
        }
      }
    }
    assertThat(absentButAdmitted).isLessThan(3);
  }

  @Test
  public void filtersCountTowardsTheByteLimit() throws IOException {
    for (long limit : List.of(6_000L, 40_000L, 200_000L)) {
      List<Partition> files = write((int) limit / 2, limit);
      assertThat(files).hasSizeGreaterThan(1).allMatch(file -> file.bytes() <= limit);
      assertThat(files.stream().mapToLong(Partition::bytes).average().orElseThrow())
          .isGreaterThan(limit / 4.0);
    }
  }

  @Test
  public void aColumnThatCannotHaveAFilterIsRefused() {
    assertThatThrownBy(
            () ->
                ParquetSettings.DEFAULTS
                    .withBloomFilters(List.of("b"))
                    .forSchema(Schema.parse("b:boolean")))
        .hasMessageContainingAll("\"b\"", "Bloom");
  }

  @Test
  public void onlyASchemaWithADurationIsNotedForArrow() throws IOException {
    Schema nested = Schema.parse("k:int,waits:list<duration>");
    for (Schema schema : List.of(SCHEMA, nested)) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      ParquetRowWriter.writeEmpty(file, schema);
      assertThat(file.toString(UTF_8).contains(ArrowSchema.KEY)).isEqualTo(schema.equals(nested));
    }
    var arrow = new org.apache.arrow.flatbuf.Schema();
    Message.getRootAsMessage(
            ByteBuffer.wrap(Base64.getDecoder().decode(ArrowSchema.of(nested, Map.of())))
                .position(8))
        .header(arrow);
    assertThat(arrow.fields(1).name()).isEqualTo("waits");
    assertThat(arrow.fields(1).children(0).typeType())
        .isEqualTo(org.apache.arrow.flatbuf.Type.Duration);
  }
}
