package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.index.Key;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link TreeWriter} wrote. */
final class TreeReader {

  private final DataInput in;
  private final Configuration conf;
  private final List<Object> earlier = new ArrayList<>();
  private final Map<String, Constructor<?>> constructors = new HashMap<>();

  private TreeReader(DataInput in, Configuration conf) {
    this.in = in;
    this.conf = conf;
  }

  static @Nullable Object decode(byte[] bytes, Configuration conf) throws IOException {
    try {
      return new TreeReader(new DataInputStream(new ByteArrayInputStream(bytes)), conf).read();
    } catch (ReflectiveOperationException e) {
      throw new IOException("The task has another version of Inlay than its client: " + e, e);
    }
  }

  static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  private @Nullable Object read() throws IOException, ReflectiveOperationException {
    TreeTag tag = TreeTag.BY_CODE.get(in.readByte());
    Object value =
        switch (tag) {
          case NULL -> null;
          case REPEAT -> earlier.get(in.readInt());
          case INT -> in.readInt();
          case LONG -> in.readLong();
          case BOOLEAN -> in.readBoolean();
          case STRING -> Text.readString(in);
          case BYTES -> readBytes(in);
          case SCALAR -> scalar(readAll());
          case LIST -> readAll();
          case KEY -> Key.of(readAll().toArray());
          case SCHEMA -> Schema.parse(Text.readString(in));
          case SPLIT -> split();
          case SMALL_BLOB -> new Blob(readBytes(in));
          case LARGE_BLOB -> PartCodec.load(in.readInt(), conf);
          case ENUM -> constant(readAll());
          case RECORD -> record(readAll());
        };
    if (value != null && tag != TreeTag.REPEAT) {
      earlier.add(value);
    }
    return value;
  }

  private List<?> readAll() throws IOException, ReflectiveOperationException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = WritableUtils.readVInt(in); left > 0; left--) {
      values.add(read());
    }
    return values;
  }

  private TupleSplit split() throws IOException {
    TupleSplit split = new TupleSplit();
    split.readFields(in);
    return split;
  }

  private static Object constant(List<?> values) throws ReflectiveOperationException {
    return Class.forName((String) values.get(0)).getField((String) values.get(1)).get(null);
  }

  private Object record(List<?> values) throws ReflectiveOperationException {
    String name = (String) values.get(0);
    Constructor<?> constructor = constructors.get(name);
    if (constructor == null) {
      Class<? extends Record> type = Class.forName(name).asSubclass(Record.class);
      constructor =
          type.getConstructor(
              Arrays.stream(TreeWriter.COMPONENTS.get(type))
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      constructors.put(name, constructor);
    }
    return constructor.newInstance(values.subList(1, values.size()).toArray());
  }

  private static Object scalar(List<?> values) {
    String text = (String) values.get(1);
    return switch ((String) values.get(0)) {
      case "Float" -> Float.valueOf(text);
      case "Double" -> Double.valueOf(text);
      case "LocalDate" -> LocalDate.parse(text);
      case "LocalTime" -> LocalTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(text);
      case "Instant" -> Instant.parse(text);
      case "Duration" -> Duration.parse(text);
      case "UUID" -> UUID.fromString(text);
      default -> new BigDecimal(text);
    };
  }
}
