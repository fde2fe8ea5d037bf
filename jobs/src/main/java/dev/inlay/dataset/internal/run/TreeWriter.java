package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.rows.Blob;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.index.Key;
import dev.inlay.input.internal.TupleSplit;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** Encodes a tree of Inlay's records, by their components. What they share is written once. */
final class TreeWriter {
  private static final int LARGEST_SMALL_BLOB = 16 << 10;

  static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private final DataOutput out;
  private final PartCodec luggage;
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

  private TreeWriter(DataOutput out, PartCodec luggage) {
    this.out = out;
    this.luggage = luggage;
  }

  static byte[] encode(Object tree, PartCodec luggage) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new TreeWriter(new DataOutputStream(bytes), luggage).write(tree);
    return bytes.toByteArray();
  }

  static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private void write(@Nullable Object value) throws IOException {
    Integer number = numbers.get(value);
    if (value == null) {
      start(TreeTag.NULL);
    } else if (number != null) {
      start(TreeTag.REPEAT).writeInt(number);
    } else {
      writeNew(value);
      numbers.put(value, numbers.size());
    }
  }

  private void writeNew(Object value) throws IOException {
    if (value instanceof Integer integer) {
      start(TreeTag.INT).writeInt(integer);
    } else if (value instanceof Long whole) {
      start(TreeTag.LONG).writeLong(whole);
    } else if (value instanceof Boolean flag) {
      start(TreeTag.BOOLEAN).writeBoolean(flag);
    } else if (value instanceof String text) {
      Text.writeString(start(TreeTag.STRING), text);
    } else if (value instanceof byte[] bytes) {
      writeBytes(bytes, start(TreeTag.BYTES));
    } else if (value instanceof List<?> list) {
      writeAll(TreeTag.LIST, list);
    } else if (value instanceof Key key) {
      writeAll(TreeTag.KEY, key.values());
    } else if (value instanceof Schema schema) {
      Text.writeString(start(TreeTag.SCHEMA), schema.toString());
    } else if (value instanceof TupleSplit split) {
      split.write(start(TreeTag.SPLIT));
    } else if (value instanceof Blob blob) {
      writeBlob(blob);
    } else if (value instanceof Enum<?> constant) {
      writeAll(TreeTag.ENUM, List.of(constant.getDeclaringClass().getName(), constant.name()));
    } else if (value instanceof Record record) {
      writeRecord(record);
    } else {
      writeAll(TreeTag.SCALAR, List.of(value.getClass().getSimpleName(), value.toString()));
    }
  }

  private void writeBlob(Blob blob) throws IOException {
    if (blob.bytes().length <= LARGEST_SMALL_BLOB) {
      writeBytes(blob.bytes(), start(TreeTag.SMALL_BLOB));
    } else {
      start(TreeTag.LARGE_BLOB).writeInt(luggage.store(blob));
    }
  }

  private void writeRecord(Record record) throws IOException {
    if (record instanceof SerializedValue serialized) {
      luggage.classes().addAll(serialized.classes());
    }
    List<@Nullable Object> values = new ArrayList<>();
    values.add(record.getClass().getName());
    try {
      for (RecordComponent component : COMPONENTS.get(record.getClass())) {
        values.add(component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(record.getClass() + " has to be public.", e);
    }
    writeAll(TreeTag.RECORD, values);
  }

  private void writeAll(TreeTag tag, List<?> values) throws IOException {
    WritableUtils.writeVInt(start(tag), values.size());
    for (Object value : values) {
      write(value);
    }
  }

  private DataOutput start(TreeTag tag) throws IOException {
    out.writeByte(TreeTag.BY_CODE.indexOf(tag));
    return out;
  }
}
