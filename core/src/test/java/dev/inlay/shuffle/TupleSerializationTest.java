package dev.inlay.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.avro.Conversions;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.junit.Test;

public class TupleSerializationTest {
  static byte[] serialize(Configuration conf, List<Tuple> rows) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Serializer<Tuple> serializer = new SerializationFactory(conf).getSerializer(Tuple.class);
    serializer.open(bytes);
    for (Tuple row : rows) {
      serializer.serialize(row);
    }
    return bytes.toByteArray();
  }

  private static Configuration knowing(Schema... schemas) {
    Configuration conf = new Configuration(false);
    TupleSerialization.register(conf, schemas);
    return conf;
  }

  private static Deserializer<Tuple> reader(Configuration conf, byte[] bytes) throws IOException {
    Deserializer<Tuple> deserializer = new SerializationFactory(conf).getDeserializer(Tuple.class);
    deserializer.open(new ByteArrayInputStream(bytes));
    return deserializer;
  }

  @Test
  public void tuplesOfSeveralSchemasShareAStreamAndOutliveTheNextRead() throws IOException {
    RandomRows random = new RandomRows(1);
    List<Tuple> rows = new ArrayList<>(random.rows(RandomRows.SCALARS, 200));
    rows.addAll(random.rows(RandomRows.NESTED, 200));
    Collections.shuffle(rows, new Random(1));
    byte[] bytes = serialize(knowing(RandomRows.SCALARS, RandomRows.NESTED), rows);

    Deserializer<Tuple> reader = reader(knowing(RandomRows.NESTED, RandomRows.SCALARS), bytes);
    List<Tuple> read = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      read.add(reader.deserialize(null));
    }
    assertThat(read).isEqualTo(rows);
  }

  @Test
  public void avroReadsTheBytesAndWritesThemAgainAlike() throws IOException {
    for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED, Schema.parse("n:null"))) {
      byte[] bytes = serialize(knowing(schema), new RandomRows(2).rows(schema, 300));
      var avro = new org.apache.avro.Schema.Parser().parse(AvroSchemas.serializedJson(schema));
      BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, null);
      ByteArrayOutputStream again = new ByteArrayOutputStream();
      for (int i = 0; i < 300; i++) {
        new GenericDatumWriter<>(avro)
            .write(
                new GenericDatumReader<>(avro).read(null, in),
                EncoderFactory.get().directBinaryEncoder(again, null));
      }
      assertThat(again.toByteArray()).isEqualTo(bytes);
      assertThat(Schema.parse(avro.getField("row").schema().getProp(AvroSchemas.SCHEMA_PROPERTY)))
          .isEqualTo(schema);
    }
  }

  @Test
  public void avroSeesTheSameValuesThroughItsLogicalTypes() throws IOException {
    Schema schema =
        Schema.parse(
            "i:int,u:ulong,f:float,d:decimal(9,2),wide:decimal(38,10),id:uuid,day:date,"
                + "ms:time(ms),us:time,at:timestamp(ns),instant:timestamptz(ms)");
    GenericData model = new GenericData();
    model.addLogicalTypeConversion(new Conversions.DecimalConversion());
    model.addLogicalTypeConversion(new Conversions.UUIDConversion());
    model.addLogicalTypeConversion(new TimeConversions.DateConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimeMillisConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimeMicrosConversion());
    model.addLogicalTypeConversion(new TimeConversions.LocalTimestampNanosConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimestampMillisConversion());
    var avro = new org.apache.avro.Schema.Parser().parse(AvroSchemas.serializedJson(schema));
    List<Tuple> rows = new RandomRows(3).rows(schema, 200);
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(serialize(knowing(schema), rows), null);
    for (Tuple row : rows) {
      GenericRecord read =
          (GenericRecord)
              new GenericDatumReader<GenericRecord>(avro, avro, model).read(null, in).get("row");
      for (int i = 0; i < row.size(); i++) {
        Object expected =
            row.get(i) instanceof BigInteger unsigned ? new BigDecimal(unsigned) : row.get(i);
        assertThat(read.get(i)).isEqualTo(expected);
      }
    }
  }

  @Test
  public void anyColumnNameBecomesADistinctAvroName() {
    Schema schema = Schema.parse("B-V:int,B_V:int,B V:int,2mass:int,\"\":int,größe:int");
    var avro = new org.apache.avro.Schema.Parser().parse(AvroSchemas.json(schema));
    assertThat(avro.getFields())
        .extracting(field -> field.name())
        .containsExactly("B_V_2", "B_V", "B_V_3", "_2mass", "_", "gr__e");
  }

  @Test
  public void aSchemaThatWasNotRegisteredIsRefusedOnBothSides() throws IOException {
    Schema dates = Schema.parse("a:date");
    Configuration other = knowing(Schema.parse("a:int"));
    List<Tuple> rows = List.of(new Tuple(dates));
    assertThatThrownBy(() -> serialize(other, rows)).hasMessageContainingAll("a:date", "a:int");
    Deserializer<Tuple> reader = reader(other, serialize(knowing(dates), rows));
    assertThatThrownBy(() -> reader.deserialize(null))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("register");
  }
}
