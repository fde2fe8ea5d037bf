package dev.inlay.output.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.output.TaskRun;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TupleAvroOutputFormatTest {
  private static final Schema SCHEMA = Schema.parse("id:long,full name:string,xs:list<double>");

  @Rule public final TemporaryFolder temp = new TemporaryFolder();

  @Test
  public void aStockReaderReadsEveryCodec() throws Exception {
    List<Tuple> rows =
        List.of(Tuple.of(SCHEMA, 1L, "é", List.of(0.5)), Tuple.of(SCHEMA, null, "", null));
    Map<String, String> codecs =
        Map.of("none", "null", "gzip", "deflate", "snappy", "snappy", "zstd", "zstandard");
    for (Map.Entry<String, String> codec : codecs.entrySet()) {
      assertThat(read(write(SCHEMA, codec.getKey(), rows), codec.getValue()))
          .containsExactly(
              "{\"id\": 1, \"full_name\": \"é\", \"xs\": [0.5]}",
              "{\"id\": null, \"full_name\": \"\", \"xs\": null}");
    }
  }

  @Test
  public void everyTypeAndNoRowsMakeValidFiles() throws Exception {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED)) {
      assertThat(read(write(schema, "bzip2", new RandomRows(2).rows(schema, 300)), "bzip2"))
          .hasSize(300);
    }
    assertThat(read(write(SCHEMA, "deflate", List.of()), "deflate")).isEmpty();
  }

  @Test
  public void aCompressionThatAvroLacksIsRefused() {
    assertThatThrownBy(() -> TupleAvroOutputFormat.builder(SCHEMA).compression("lz4").build())
        .isInstanceOf(UsageException.class);
  }

  private File write(Schema schema, String compression, List<Tuple> rows) throws Exception {
    Job job = Job.getInstance();
    TupleAvroOutputFormat.builder(schema).compression(compression).build().applyTo(job);
    File folder = temp.newFolder();
    TaskRun.write(job, folder, 0, rows);
    return new File(folder, "part-00000.avro");
  }

  private static List<String> read(File file, String codec) throws Exception {
    List<String> records = new ArrayList<>();
    try (DataFileReader<GenericRecord> reader =
        new DataFileReader<>(file, new GenericDatumReader<>())) {
      assertThat(reader.getMetaString("avro.codec")).isEqualTo(codec);
      reader.forEach(record -> records.add(record.toString()));
    }
    return records;
  }
}
