package dev.inlay.input.parquet.internal;

import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Type;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.TimeUnit;

/** The INT64 columns that hold durations, which only the Arrow schema in a footer can tell. */
final class ArrowDurations {
  private static final int CONTINUATION_MARKER = -1;

  private final Map<Integer, LeafType> byLeaf = new HashMap<>();
  private final int leaves;
  private int leaf;

  /** Takes an Arrow IPC message in Base64. One that does not describe this file is ignored. */
  ArrowDurations(String note, int leaves) {
    this.leaves = leaves;
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(note));
      bytes.position(bytes.getInt(0) == CONTINUATION_MARKER ? 2 * Integer.BYTES : Integer.BYTES);
      org.apache.arrow.flatbuf.Schema schema = new org.apache.arrow.flatbuf.Schema();
      Message.getRootAsMessage(bytes).header(schema);
      for (int i = 0; i < schema.fieldsLength(); i++) {
        visit(schema.fields(i), 0);
      }
    } catch (RuntimeException e) {
      leaf = -1;
    }
  }

  Optional<LeafType> at(int position) {
    return Optional.ofNullable(leaf == leaves ? byLeaf.get(position) : null);
  }

  private void visit(Field field, int depth) {
    if (leaf >= leaves || depth > 2 * Type.MAX_DEPTH) {
      throw new IllegalArgumentException("The Arrow schema is larger than the file's.");
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      visit(field.children(i), depth + 1);
    }
    if (field.typeType() == org.apache.arrow.flatbuf.Type.Duration) {
      org.apache.arrow.flatbuf.Duration duration = new org.apache.arrow.flatbuf.Duration();
      field.type(duration);
      byLeaf.put(leaf, duration(duration.unit()));
    }
    if (field.childrenLength() == 0) {
      leaf++;
    }
  }

  private static LeafType duration(short unit) {
    Resolution resolution =
        switch (unit) {
          case TimeUnit.NANOSECOND -> Resolution.NANOS;
          case TimeUnit.MICROSECOND -> Resolution.MICROS;
          default -> Resolution.MILLIS;
        };
    return new LeafType(
        Type.duration(resolution),
        unit == TimeUnit.SECOND ? LeafType.Step.SECONDS : LeafType.Step.NONE);
  }
}
