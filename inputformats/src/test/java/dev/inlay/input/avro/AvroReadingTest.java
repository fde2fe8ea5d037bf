package dev.inlay.input.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.avro.internal.AvroFormat;
import dev.inlay.input.avro.internal.AvroTypes;
import dev.inlay.input.fits.FormatReading;
import dev.inlay.input.fits.UnseekableFileSystem;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.RowEncoder;
import dev.inlay.shuffle.AvroSchemas;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class AvroReadingTest {
  private static final String PAIR =
      record("{'name':'id','type':'long'},{'name':'s','type':'string'}");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static String record(String fields) {
    return ("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"');
  }

  private static org.apache.avro.Schema avro(String json) {
    return new org.apache.avro.Schema.Parser().parse(json.replace('\'', '"'));
  }

  /** A byte array is a record that is already encoded. */
  private static byte[] write(String json, String codec, List<?> records) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    org.apache.avro.Schema schema = avro(json);
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.fromString(codec)).setSyncInterval(200);
      writer.create(schema, out, "0123456789abcdef".getBytes(UTF_8));
      for (Object record : records) {
        if (record instanceof byte[] encoded) {
          writer.appendEncoded(ByteBuffer.wrap(encoded));
        } else {
          writer.append(record);
        }
      }
    }
    return out.toByteArray();
  }

  private static byte[] pairs(String codec, int count) throws IOException {
    List<Object> records = new ArrayList<>();
    org.apache.avro.Schema schema = avro(PAIR);
    for (long i = 0; i < count; i++) {
      GenericData.Record record = new GenericData.Record(schema);
      record.put(0, i);
      record.put(1, "é" + i);
      records.add(record);
    }
    return write(PAIR, codec, records);
  }

  private static List<String> pairRows(int count) {
    return IntStream.range(0, count).mapToObj(i -> i + "|é" + i).toList();
  }

  private FormatReading read(byte[] content) throws IOException {
    return FormatReading.of(new AvroFormat(), folder.newFile(), content);
  }

  private void assertValue(String json, Object value, String column, String text)
      throws IOException {
    FormatReading file = read(write(json, "null", Collections.singletonList(value)));
    assertThat(file.schema()).isEqualTo(Schema.parse("value:" + column));
    assertThat(file.rows()).containsExactly(text);
  }

  private static String logical(String type, String name) {
    return "{'type':'" + type + "','logicalType':'" + name + "'}";
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  @Test
  public void everyCodecReadsTheSameAtEverySplitSize() throws IOException {
    for (String codec : List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard")) {
      FormatReading file = read(pairs(codec, 100));
      for (int size : new int[] {3, 16, 217, 100_000}) {
        assertThat(file.rowsInParts(size)).as(codec).isEqualTo(pairRows(100));
      }
      assertThat(file.rows("s").get(7)).isEqualTo("é7");
    }
    assertThat(read(pairs("null", 0)).rowsInParts(5)).isEmpty();
  }

  @Test
  public void theBuilderNamesTheFormat() throws IOException {
    Input input = TupleAvroInputFormat.builder(read(pairs("null", 1)).file().path()).build();
    assertThat(input.schema(new Configuration()).names()).containsExactly("id", "s");
  }

  @Test
  public void aFileThatCannotSeekIsReadWhole() throws IOException {
    FormatReading file = UnseekableFileSystem.around(read(pairs("deflate", 100)));
    assertThat(file.format().splitting(file.file(), file.options())).isEqualTo(Splitting.NONE);
    assertThat(file.rows()).isEqualTo(pairRows(100));
  }

  @Test
  public void aCompressedFileIsReadWhole() throws IOException {
    File file = folder.newFile("a.avro.gz");
    assertThat(
            FormatReading.of(new AvroFormat(), file, FormatReading.gzip(pairs("null", 9000)))
                .rows())
        .isEqualTo(pairRows(9000));
  }

  @Test
  public void inlaysOwnFilesComeBackExactly() throws IOException {
    assertRoundTrip(RandomRows.SCALARS);
    assertRoundTrip(RandomRows.NESTED);
  }

  private void assertRoundTrip(Schema schema) throws IOException {
    RandomRows random = new RandomRows(3);
    List<byte[]> records = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Tuple row = random.row(schema);
      ByteSink encoded = new ByteSink();
      new RowEncoder(schema).encode(row, encoded);
      records.add(encoded.toArray());
      expected.add(FormatReading.text(row));
    }
    FormatReading file = read(write(AvroSchemas.json(schema), "null", records));
    assertThat(file.schema()).isEqualTo(schema);
    assertThat(file.rowsInParts(9000)).isEqualTo(expected);
    assertThat(file.rows(schema.column(0).name())).hasSize(200);
  }

  @Test
  public void anExactSchemaThatNoLongerFitsTheFieldsIsIgnored() {
    String json = AvroSchemas.json(Schema.parse("a:uint8")).replace("\"int\"", "\"double\"");
    assertThat(AvroTypes.toSchema(json)).isEqualTo(Schema.parse("a:double"));
  }

  @Test
  public void logicalTypes() throws IOException {
    assertValue(logical("int", "date"), 1, "date not null", "1970-01-02");
    assertValue(logical("long", "date"), 1L, "long not null", "1");
    assertThat(
            AvroTypes.toSchema(logical("long", "timestamp-nanos").replace('\'', '"'))
                .column(0)
                .type())
        .isEqualTo(Type.timestampTz(Resolution.NANOS));
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    assertValue(logical("string", "uuid"), uuid, "uuid not null", uuid);
    String decimal =
        "{'type':'fixed','name':'D','size':12,'logicalType':'decimal','scale':2,'precision':";
    assertValue(decimal + "5}", hex("ff".repeat(11) + "85"), "decimal(5,2) not null", "-1.23");
    assertValue(decimal + "25}", hex("00".repeat(11) + "85"), "decimal(25,2) not null", "1.33");
    ByteBuffer big =
        new Conversions.BigDecimalConversion().toBytes(new BigDecimal("-1.50"), null, null);
    assertValue(logical("bytes", "big-decimal"), big, "string not null", "-1.50");
    assertValue(
        "{'type':'fixed','name':'D','size':12,'logicalType':'duration'}",
        hex("01000000 02000000 ffffffff"),
        "struct<months:uint32 not null,days:uint32 not null,millis:uint32 not null> not null",
        "{\"months\":1,\"days\":2,\"millis\":4294967295}");
  }

  @Test
  public void unionsEnumsAndCollections() throws IOException {
    assertValue("['string','null']", null, "string", "null");
    assertValue("['int','long']", 7, "long not null", "7");
    assertValue("['null','double','float']", 1.5f, "double", "1.5");
    assertValue(
        "['int','null','string']",
        "x",
        "struct<member0:int,member1:string>",
        "{\"member0\":null,\"member1\":\"x\"}");
    assertValue(
        "{'type':'enum','name':'E','symbols':['a','b']}", hex("02"), "enum(a,b) not null", "b");
    assertValue(
        "{'type':'map','values':['null','int']}",
        Map.of("k", 1),
        "map<string,int> not null",
        "{\"k\":1}");
    // Two runs, the first with its size in bytes.
    assertValue(
        "{'type':'array','items':['int']}",
        hex("01 04 0002 02 0004 00"),
        "list<int not null> not null",
        "[1,2]");
  }

  @Test
  public void aWrongValueSpoilsOnlyItsRecordAndOnlyIfWanted() throws IOException {
    FormatReading file = read(write(PAIR, "null", List.of(hex("02 02ff"), hex("04 0261"))));
    assertThat(file.rows().get(0)).contains("record 1", "field 2", "UTF-8");
    assertThat(file.rows().get(1)).isEqualTo("2|a");
    assertThat(file.rows("id")).containsExactly("1", "2");
  }

  @Test(timeout = 60_000)
  public void anEndlessArrayOfNullsIsABadRecord() throws IOException {
    byte[] endless = hex("feffffffffffffff7f 00");
    List<String> rows =
        read(write("{'type':'array','items':'null'}", "null", List.of(endless, hex("0200"))))
            .rows();
    assertThat(rows.get(0)).contains("InputBuilder.maxRecordSize()");
    assertThat(rows.get(1)).isEqualTo("[null]");
  }

  @Test
  public void recursiveAndInvalidSchemasAreRefused() throws IOException {
    String recursive = record("{'name':'next','type':['null','R']}");
    assertThatThrownBy(read(write(recursive, "null", List.of()))::schema)
        .isInstanceOf(DataException.class)
        .hasMessageContaining("R is recursive");
    for (String json : List.of("", "{", "\"nothing\"", record("{'name':'a','type':'Lost'}"))) {
      assertThatThrownBy(() -> AvroTypes.toSchema(json)).isInstanceOf(UsageException.class);
    }
  }

  @Test
  public void aFileCutAnywhereButAfterAMarkerIsTruncated() throws IOException {
    byte[] whole = pairs("deflate", 60);
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (!new String(cut, ISO_8859_1).endsWith("0123456789abcdef")) {
        FormatReading file = read(cut);
        assertThatThrownBy(() -> file.rowsInParts(100)).hasMessageContaining("truncated");
      }
    }
  }

  @Test(timeout = 120_000)
  public void damageNeverChangesTheNumberOfRowsUnnoticed() throws IOException {
    Random random = new Random(5);
    File file = folder.newFile();
    for (String codec : List.of("null", "snappy", "deflate", "zstandard")) {
      byte[] whole = pairs(codec, 60);
      for (int run = 0; run < 300; run++) {
        byte[] content = whole.clone();
        content[random.nextInt(content.length)] = (byte) random.nextInt();
        try {
          assertThat(FormatReading.of(new AvroFormat(), file, content).rowsInParts(200))
              .hasSize(60);
        } catch (DataException e) {
          assertThat(e.getMessage()).containsPattern("Avro|truncated");
        }
      }
    }
  }
}
