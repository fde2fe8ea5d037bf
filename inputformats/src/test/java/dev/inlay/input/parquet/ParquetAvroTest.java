package dev.inlay.input.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.input.Input;
import dev.inlay.input.InputTesting;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ParquetAvroTest {
  private static final org.apache.avro.Schema AVRO =
      new org.apache.avro.Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "r", "fields": [
                {"name": "l", "type": ["null", "long"]}, {"name": "i", "type": "int"},
                {"name": "b", "type": ["null", "boolean"]}, {"name": "d", "type": "double"},
                {"name": "s", "type": ["null", "string"]},
                {"name": "a", "type": ["null", {"type": "array", "items": "string"}]},
                {"name": "m", "type": {"type": "map", "values": ["null", "int"]}}]}
              """);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private final Random random = new Random(4);

  private Object sometimes(Object value) {
    return random.nextInt(4) == 0 ? null : value;
  }

  private List<Object> row() {
    return Arrays.asList(
        sometimes(random.nextLong() >> random.nextInt(64)),
        random.nextInt(),
        sometimes(random.nextBoolean()),
        random.nextGaussian(),
        sometimes("é prefix " + random.nextInt(300)),
        sometimes(random.ints(random.nextInt(5), 0, 999).mapToObj(n -> "e" + n).toList()),
        Collections.singletonMap("k" + random.nextInt(3), sometimes(7)));
  }

  private File write(
      List<List<Object>> rows,
      WriterVersion version,
      boolean dictionary,
      CompressionCodecName codec)
      throws IOException {
    File file = new File(temporary.newFolder(), "a.parquet");
    Configuration conf = InputTesting.conf();
    conf.setBoolean("parquet.avro.write-old-list-structure", dictionary);
    try (ParquetWriter<GenericRecord> writer =
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file.toPath()))
            .withConf(conf)
            .withSchema(AVRO)
            .withWriterVersion(version)
            .withDictionaryEncoding(dictionary)
            .withDictionaryPageSize(2000)
            .withByteStreamSplitEncoding(!dictionary)
            .withCompressionCodec(codec)
            .withPageWriteChecksumEnabled(codec != CompressionCodecName.UNCOMPRESSED)
            .withPageRowCountLimit(600)
            .withRowGroupRowCountLimit(1000)
            .build()) {
      for (List<Object> row : rows) {
        GenericRecord record = new GenericData.Record(AVRO);
        IntStream.range(0, row.size()).forEach(i -> record.put(i, row.get(i)));
        writer.write(record);
      }
    }
    return file;
  }

  @Test
  public void everyEncodingGivesTheSameRowsAtAnySplitSize() throws Exception {
    List<List<Object>> rows = Stream.generate(this::row).limit(2500).toList();
    for (WriterVersion version : WriterVersion.values()) {
      for (boolean dictionary : new boolean[] {true, false}) {
        CompressionCodecName codec =
            dictionary ? CompressionCodecName.LZ4 : CompressionCodecName.SNAPPY;
        Input input = Input.of(InputTesting.path(write(rows, version, dictionary, codec)));
        for (long splitBytes : new long[] {3001, 25_000, 1 << 20}) {
          assertThat(InputTesting.inSplits(input, splitBytes)).map(Tuple::toList).isEqualTo(rows);
        }
      }
    }
  }

  @Test(timeout = 120_000)
  public void damageNeverHangsAndItsErrorsNameTheFile() throws IOException {
    List<List<Object>> rows = Stream.generate(this::row).limit(40).toList();
    Configuration conf = InputTesting.conf();
    int refused = 0;
    for (WriterVersion version : WriterVersion.values()) {
      File file =
          write(
              rows,
              version,
              version == WriterVersion.PARQUET_1_0,
              CompressionCodecName.UNCOMPRESSED);
      byte[] whole = Files.readAllBytes(file.toPath());
      for (int round = 0; round < 400; round++) {
        byte[] damaged = Arrays.copyOf(whole, round < 20 ? round * round : whole.length);
        for (int i = 0; round >= 20 && i < 2; i++) {
          damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
        }
        Files.write(file.toPath(), damaged);
        try (TupleReader reader = Input.of(InputTesting.path(file)).open(conf)) {
          assertThat(reader.nextChunk(1000)).hasSizeLessThanOrEqualTo(rows.size());
        } catch (IOException e) {
          assertThat(e).hasMessageContaining("a.parquet");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  @Test
  public void aPagesChecksumIsVerified() throws IOException {
    File file =
        write(
            Stream.generate(this::row).limit(500).toList(),
            WriterVersion.PARQUET_1_0,
            false,
            CompressionCodecName.SNAPPY);
    byte[] bytes = Files.readAllBytes(file.toPath());
    bytes[500] ^= 1;
    Files.write(file.toPath(), bytes);
    assertThatThrownBy(() -> InputTesting.loop(Input.of(InputTesting.path(file))))
        .hasMessageContaining("checksum");
  }
}
