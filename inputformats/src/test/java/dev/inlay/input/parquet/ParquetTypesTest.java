package dev.inlay.input.parquet;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.inSplits;
import static dev.inlay.input.InputTesting.loop;
import static dev.inlay.input.InputTesting.parquet;
import static dev.inlay.input.InputTesting.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.input.Input;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ParquetTypesTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path oneRow(String fields, Map<String, String> notes, Consumer<Group> fill)
      throws IOException {
    return ParquetJavaFiles.write(
        temporary.getRoot(),
        fields,
        writer -> writer.withExtraMetaData(notes),
        1,
        (row, i) -> fill.accept(row));
  }

  @Test
  public void everyTypeThatDuckDbWrites() throws Exception {
    String[][] columns = {
      {"true", "boolean", "true"},
      {"(-128)::tinyint", "byte", "-128"},
      {"65535::usmallint", "ushort", "65535"},
      {"4294967295::uinteger", "uint", "4294967295"},
      {"18446744073709551615::ubigint", "ulong", "18446744073709551615"},
      {"0.1::float", "float", "0.1"},
      {"-1.5::decimal(4,1)", "decimal(4,1)", "-1.5"},
      {"-1.5::decimal(38,3)", "decimal(38,3)", "-1.500"},
      {"'é😀'", "string", "é😀"},
      {"'\\xFF'::blob", "bytes", "[-1]"},
      {
        "'ffffffff-0000-0000-0000-000000000001'::uuid",
        "uuid",
        "ffffffff-0000-0000-0000-000000000001"
      },
      {"date '1969-12-31'", "date", "1969-12-31"},
      {"time '23:59:01'", "time", "23:59:01"},
      {
        "'1960-01-01 00:00:00.123456789'::timestamp_ns",
        "timestamp(ns)",
        "1960-01-01T00:00:00.123456789"
      },
      {"timestamptz '2020-01-01 00:00:00+00'", "timestamptz", "2020-01-01T00:00:00Z"},
      {"[[1, null], [], null]", "list<list<int>>", "[[1, null], [], null]"},
      {"map {1: {'a': ['x']}, 2: null}", "map<int,struct<a:list<string>>>", "{1=[[x]], 2=null}"}
    };
    String select =
        IntStream.range(0, columns.length)
            .mapToObj(i -> "case when range = 1 then " + columns[i][0] + " end c" + i)
            .collect(Collectors.joining(",", "select ", " from range(3)"));
    List<Tuple> rows = loop(Input.of(parquet(temporary.getRoot(), "a.parquet", select)));
    assertThat(rows.get(1).schema().columns())
        .map(column -> column.type().toString())
        .containsExactlyElementsOf(Stream.of(columns).map(column -> column[1]).toList());
    assertThat(rows.get(1))
        .hasToString(Stream.of(columns).map(column -> column[2]).toList().toString());
    assertThat(rows.get(0).toList()).containsOnlyNulls();
    assertThat(rows.get(2).toList()).containsOnlyNulls();
  }

  @Test
  public void everyCodecAndVersionThatDuckDbWritesAtAnySplitSize() throws Exception {
    String query = "select range k, 'v' || (range * 7) s, (range / 4)::double d from range(4500)";
    List<String> expected =
        IntStream.range(0, 4500)
            .mapToObj(n -> "[" + n + ", v" + n * 7 + ", " + n / 4.0 + "]")
            .toList();
    long splitBytes = 700;
    for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw")) {
      for (String version : List.of("V1", "V2")) {
        Path file =
            parquet(
                temporary.getRoot(),
                "a.parquet",
                query,
                "ROW_GROUP_SIZE 2048",
                "COMPRESSION " + codec,
                "PARQUET_VERSION " + version);
        splitBytes += splitBytes / 2;
        assertThat(inSplits(Input.of(file), splitBytes)).map(Tuple::toString).isEqualTo(expected);
      }
    }
  }

  @Test
  public void theListsAndMapsOfOldWriters() throws IOException {
    String fields =
        """
        repeated int32 bare;
        optional group two (LIST) { repeated int32 element; }
        optional group avro (LIST) { repeated group array { required int32 x; } }
        optional group thrift (LIST) { repeated group thrift_tuple { required int32 x; } }
        required group grid (LIST) { repeated group array (LIST) { repeated int32 array; } }
        optional group hive (MAP_KEY_VALUE) { repeated group map { optional int32 k; optional int32 v; } }
        optional group keys (MAP) { repeated group key_value { required int32 key; } }
        """;
    Path file =
        oneRow(
            fields,
            Map.of(),
            row -> {
              row.append("bare", 1).append("bare", 2);
              row.addGroup("two").append("element", 3);
              row.addGroup("avro").addGroup(0).append("x", 4);
              row.addGroup("thrift");
              Group grid = row.addGroup("grid");
              grid.addGroup(0).append("array", 5).append("array", 6);
              grid.addGroup(0);
              row.addGroup("hive").addGroup(0).append("k", 7);
              row.addGroup("keys").addGroup(0).append("key", 8);
            });
    assertThat(texts(Input.of(file)))
        .containsExactly("[[1, 2], [3], [[4]], [], [[5, 6], []], {7=null}, [8]]");
    assertThatThrownBy(() -> texts(Input.builder(file).maxRecordSize(1).build()))
        .hasMessageContainingAll("\"bare\"", "InputBuilder.maxRecordSize()");
  }

  @Test
  public void int96KeepsItsDigitsOrItsYears() throws IOException {
    String field = "required int96 t;";
    Path fine = oneRow(field, Map.of(), row -> row.append("t", new NanoTime(2_440_587, 1)));
    assertThat(texts(Input.of(fine))).containsExactly("[1969-12-31T00:00:00.000000001]");

    Consumer<Group> lastDay = row -> row.append("t", new NanoTime(5_373_484, 0));
    Path spark = oneRow(field, Map.of("org.apache.spark.sql.parquet.row.metadata", "{}"), lastDay);
    assertThat(texts(Input.of(spark))).containsExactly("[9999-12-31T00:00:00Z]");
    Input.Builder other = Input.builder(oneRow(field, Map.of(), lastDay));
    assertThatThrownBy(() -> texts(other.build()))
        .hasMessageContainingAll("row 1", "InputBuilder.type()");
    assertThat(texts(other.type("t", Type.TIMESTAMP).build()))
        .containsExactly("[9999-12-31T00:00]");
  }

  @Test
  public void textThatIsNotUtf8IsABadRecordUnlessReadAsBytes() throws IOException {
    for (String hex : List.of("ff", "c080", "eda080", "f4908080", "6161616161616161e282")) {
      byte[] bytes = HexFormat.of().parseHex(hex);
      Input.Builder input =
          Input.builder(
              oneRow(
                  "required binary s (STRING);",
                  Map.of(),
                  row -> row.append("s", Binary.fromConstantByteArray(bytes))));
      assertThatThrownBy(() -> texts(input.build())).hasMessageContainingAll("\"s\"", "UTF-8");
      assertThat(loop(input.type("s", Type.BYTES).build()).get(0).get(0)).isEqualTo(bytes);
    }
  }

  @Test
  public void halfFloatsBecomeFloats() throws IOException {
    Path file =
        oneRow(
            "repeated fixed_len_byte_array(2) h (FLOAT16);",
            Map.of(),
            row ->
                Stream.of("00c1", "0100", "ff7b", "00fc")
                    .forEach(
                        hex ->
                            row.append(
                                "h", Binary.fromConstantByteArray(HexFormat.of().parseHex(hex)))));
    assertThat(texts(Input.of(file))).containsExactly("[[-2.5, 5.9604645E-8, 65504.0, -Infinity]]");
  }

  @Test
  public void theNotedSchemaCountsOnlyWhereItAgreesWithTheFile() throws IOException {
    String agreeing = "d:duration(ms) unit \"s\",e:enum(a,b) description \"kind\",";
    Path file =
        oneRow(
            "optional int64 d; optional binary e (STRING); optional int32 x;",
            Map.of("inlay.schema", agreeing + "x:double unit \"km\""),
            row -> {});
    assertThat(Input.of(file).schema(conf())).hasToString(agreeing + "x:int");
  }

  @Test
  public void arrowsSchemaTellsDurations() throws IOException {
    FlatBufferBuilder arrow = new FlatBufferBuilder();
    int seconds = org.apache.arrow.flatbuf.Duration.createDuration(arrow, TimeUnit.SECOND);
    int field =
        Field.createField(arrow, 0, true, org.apache.arrow.flatbuf.Type.Duration, seconds, 0, 0, 0);
    int fields = org.apache.arrow.flatbuf.Schema.createFieldsVector(arrow, new int[] {field});
    int schema = org.apache.arrow.flatbuf.Schema.createSchema(arrow, (short) 0, fields, 0, 0);
    arrow.finishSizePrefixed(
        Message.createMessage(arrow, (short) 4, MessageHeader.Schema, schema, 0, 0));
    Map<String, String> notes =
        Map.of("ARROW:schema", Base64.getEncoder().encodeToString(arrow.sizedByteArray()));

    assertThat(texts(Input.of(oneRow("optional int64 d;", notes, row -> row.append("d", 90L)))))
        .containsExactly("[PT1M30S]");
    assertThat(
            Input.of(oneRow("optional int64 d; optional int64 e;", notes, row -> {}))
                .schema(conf()))
        .hasToString("d:long,e:long");
  }
}
