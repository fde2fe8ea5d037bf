package dev.inlay.shuffle;

import dev.inlay.error.UsageException;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.internal.value.ValueOrder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.RawComparator;
import org.jspecify.annotations.Nullable;

/** Orders keys by the first few of the sort columns, in index order. Not thread-safe. */
abstract class ColumnComparator extends Configured implements RawComparator<Tuple> {
  private final ByteSource left = new ByteSource();
  private final ByteSource right = new ByteSource();
  private Schema schema = Schema.of();
  private int schemaId;
  private EncodedColumn[] columns = {};
  private int[] positions = {};
  private boolean[] descending = {};

  abstract int columnCount(ShuffleColumns shuffle);

  @Override
  public void setConf(@Nullable Configuration conf) {
    super.setConf(conf);
    if (conf != null) {
      ShuffleColumns shuffle = ShuffleColumns.from(conf);
      List<String> names = shuffle.sort().subList(0, columnCount(shuffle));
      schema = shuffle.schema();
      schemaId = Envelope.id(schema);
      columns = EncodedColumn.of(schema);
      positions = schema.positions(names);
      descending = new boolean[positions.length];
      for (int i = 0; i < descending.length; i++) {
        descending[i] = shuffle.descending().contains(names.get(i));
      }
    }
  }

  @Override
  public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
    int next = Integer.MAX_VALUE;
    for (int i = 0; i < positions.length; i++) {
      if (next > positions[i]) {
        moveToFirstColumn(left, a, startA);
        moveToFirstColumn(right, b, startB);
        next = 0;
      }
      for (; next < positions[i]; next++) {
        columns[next].skip(left);
        columns[next].skip(right);
      }
      int order = columns[next++].compare(left, right);
      if (order != 0) {
        return descending[i] ? -order : order;
      }
    }
    return 0;
  }

  @Override
  public int compare(Tuple a, Tuple b) {
    for (int i = 0; i < positions.length; i++) {
      int order =
          ValueOrder.compare(
              ValueOrder.keyValue(a, positions[i]), ValueOrder.keyValue(b, positions[i]));
      if (order != 0) {
        return descending[i] ? -order : order;
      }
    }
    return 0;
  }

  private void moveToFirstColumn(ByteSource source, byte[] bytes, int start) {
    if (source.reset(bytes, start).nextIntLe() != schemaId) {
      throw new UsageException("A key does not have the keys' schema, (" + schema + ").");
    }
    source.nextVarint();
  }
}
