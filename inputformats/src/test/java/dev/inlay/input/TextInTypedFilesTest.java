package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Text that is declared to be of another type means the same in every format. */
public class TextInTypedFilesTest {
  private static final List<String> TEXTS =
      List.of(
          "yes",
          "N",
          "TRUE",
          "1",
          " 7 ",
          "-3",
          "1.0e2",
          "2.5",
          "300",
          "1d",
          "1e999",
          "inf",
          "nan",
          "NA",
          " ",
          "2024-01-01",
          "2024/1/2",
          "2024-01-01 12:00",
          "2024-01-01T12:00:00.5+01:00",
          "2023-02-29",
          "1:30 PM",
          "24:00:00",
          "PT1.5S",
          "00000000-0000-0000-0000-00000000000A",
          "1-2-3-4-5",
          "[1, 2]",
          "{\"a\": 1}",
          "{",
          "red");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void parquetAndAvroAgreeWithCsvOnEveryValueAndEveryBadRecord() throws Exception {
    Path csv = csv();
    List<Path> typed = List.of(parquet(), avro());
    for (String type :
        List.of(
            "boolean",
            "byte",
            "long",
            "long not null",
            "ulong",
            "float",
            "double",
            "decimal(5,2)",
            "decimal(30,1)",
            "enum(red)",
            "json",
            "uuid",
            "date",
            "time",
            "timestamp(ms)",
            "timestamptz",
            "duration",
            "list<int>",
            "struct<a:int>",
            "map<string,long>",
            "null")) {
      List<Tuple> expected = read(csv, type);
      assertThat(expected).as(type).hasSizeBetween(1, TEXTS.size() - 1);
      for (Path file : typed) {
        assertThat(read(file, type)).as("%s from %s", type, file.getName()).isEqualTo(expected);
      }
    }
    assertThat(read(typed.get(0), "boolean").get(0).get("v")).isEqualTo(true);
    assertThat(read(typed.get(0), "timestamptz"))
        .extracting(row -> row.get("v"))
        .contains(Instant.parse("2024-01-01T12:00:00Z"));
  }

  private static List<Tuple> read(Path file, String type) throws IOException {
    return InputTesting.loop(
        Input.builder(file)
            .schema(Schema.parse("n:int,v:" + type))
            .onError(DataPolicy.LENIENT)
            .build());
  }

  private Path csv() throws IOException {
    return InputTesting.write(
        temporary.getRoot(),
        "a.csv",
        IntStream.range(0, TEXTS.size())
            .mapToObj(n -> n + ",\"" + TEXTS.get(n).replace("\"", "\"\"") + "\"\n")
            .collect(Collectors.joining("", "n,v\n", "")));
  }

  private Path parquet() throws Exception {
    return InputTesting.parquet(
        temporary.getRoot(),
        "a.parquet",
        IntStream.range(0, TEXTS.size())
            .mapToObj(n -> "(" + n + ", '" + TEXTS.get(n) + "')")
            .collect(Collectors.joining(",", "select * from (values ", ") t(n, v)")));
  }

  private Path avro() throws IOException {
    var schema =
        SchemaBuilder.record("r").fields().requiredInt("n").requiredString("v").endRecord();
    File file = new File(temporary.getRoot(), "a.avro");
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      writer.create(schema, file);
      for (int n = 0; n < TEXTS.size(); n++) {
        writer.append(new GenericRecordBuilder(schema).set("n", n).set("v", TEXTS.get(n)).build());
      }
    }
    return InputTesting.path(file);
  }
}
