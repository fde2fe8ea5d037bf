package dev.inlay.shuffle;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.io.serializer.WritableSerialization;

/**
 * Lets Hadoop write and read tuples, in the shuffle and in SequenceFiles, as Avro binary.
 *
 * <p>Hadoop does not tell a serializer whether it has a key or a value, so each tuple names its
 * schema by a hash, and the configuration lists the schemas. {@link AvroSchemas#serializedJson}
 * describes the bytes to an Avro reader.
 */
public final class TupleSerialization extends Configured implements Serialization<Tuple> {
  /** The key that lists schemas other than those of the map output's keys and values. */
  public static final String SCHEMAS = "inlay.shuffle.schemas";

  /**
   * Turns the serialization on for tuples of these schemas, and of any that were registered before.
   * {@link TupleShuffle} does this for map output; a SequenceFile's writer and reader call it.
   */
  public static void register(Configuration conf, Schema... schemas) {
    String key = CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY;
    Set<String> serializations =
        new LinkedHashSet<>(
            List.of(conf.getTrimmedStrings(key, WritableSerialization.class.getName())));
    serializations.add(TupleSerialization.class.getName());
    conf.setStrings(key, serializations.toArray(String[]::new));

    Set<String> listed = new LinkedHashSet<>(ConfText.getList(conf, SCHEMAS));
    for (Schema schema : schemas) {
      listed.add(schema.toString());
    }
    ConfText.setList(conf, SCHEMAS, List.copyOf(listed));
  }

  @Override
  public boolean accept(Class<?> type) {
    return type == Tuple.class;
  }

  @Override
  public Serializer<Tuple> getSerializer(Class<Tuple> type) {
    return new TupleSerializer(schemasById());
  }

  @Override
  public Deserializer<Tuple> getDeserializer(Class<Tuple> type) {
    return new TupleDeserializer(schemasById());
  }

  private Map<Integer, Schema> schemasById() {
    List<String> texts = new ArrayList<>(ConfText.getList(getConf(), SCHEMAS));
    for (String key : List.of(TupleShuffle.KEY_SCHEMA, TupleShuffle.VALUE_SCHEMA)) {
      String text = ConfText.get(getConf(), key);
      if (text != null) {
        texts.add(text);
      }
    }
    Map<Integer, Schema> byId = new HashMap<>();
    for (String text : texts) {
      Schema schema = Schema.parse(text);
      Schema other = byId.put(Envelope.id(schema), schema);
      if (other != null && !other.equals(schema)) {
        throw new UsageException(
            "The schemas %s and %s have the same hash. Rename a column.".formatted(other, schema));
      }
    }
    return byId;
  }
}
