package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.RowCursor;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.memory.Claims;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Folds rows into a bounded table of groups, and empties the table whenever it is full. */
final class GroupCursor extends Relay {
  private static final int MOST_VALUES = 1 << 16;
  private static final int MOST_BUFFER_BYTES = 4 << 20;

  /** What is in a buffer is also in a tuple, and then in the result. */
  private static final int COPIES = 3;

  private final Schema schema;
  private final int[] keys;
  private final KeyEncoder encoder;
  private final List<Supplier<Accumulator>> factories;
  private final int capacity;
  private final Map<GroupKey, Group> byKey = new HashMap<>();

  /** Those in use, in order of arrival, and then those to be used again. */
  private final List<Group> groups = new ArrayList<>();

  private final GroupKey probe = new GroupKey();
  private int used;
  private int given;
  private long bufferBytes;
  private boolean ended;

  /** The row that found the table full. */
  private @Nullable Tuple waiting;

  GroupCursor(Grouped grouped, RowCursor upstream) {
    super(upstream);
    Schema input = grouped.input().schema();
    List<String> names = grouped.keys().stream().map(at -> input.column(at).name()).toList();
    schema = grouped.schema();
    keys = input.positions(names);
    encoder = new KeyEncoder(input, names);
    factories = grouped.folds().stream().map(fold -> Accumulator.factory(fold, input)).toList();
    capacity = grouped.sorted() ? 1 : 1 + MOST_VALUES / schema.size();
  }

  @Override
  public @Nullable Tuple next() throws IOException {
    if (given == used && !ended) {
      fill();
    }
    if (given == used) {
      return null;
    }
    Group group = groups.get(given++);
    for (int i = 0; i < group.accumulators.length; i++) {
      group.accumulators[i].finish(group.result, keys.length + i);
    }
    return group.result;
  }

  private void fill() throws IOException {
    byKey.clear();
    used = 0;
    given = 0;
    if (isFull()) {
      groups.clear();
      bufferBytes = 0;
    }
    // With no key there is one group, even of no rows.
    Group group = keys.length == 0 ? take() : null;
    for (Tuple row = waiting == null ? upstream.next() : waiting;
        row != null;
        row = upstream.next()) {
      probe.bytes.clear();
      encoder.encode(row, probe.bytes);
      if (group == null || !group.key.equals(probe)) {
        group = find(row);
        if (group == null) {
          waiting = row;
          return;
        }
      }
      for (Accumulator accumulator : group.accumulators) {
        long before = accumulator.bufferBytes();
        accumulator.add(row);
        grow(accumulator.bufferBytes() - before);
      }
    }
    ended = true;
  }

  private boolean isFull() {
    return bufferBytes > MOST_BUFFER_BYTES;
  }

  private void grow(long bytes) {
    bufferBytes += bytes;
    if (bytes > 0 && isFull()) {
      Claims.claim(
          Claims.Use.GROUPS,
          COPIES * bufferBytes,
          () ->
              "A table of groups with " + ByteSizes.format(bufferBytes) + " of keys and extremes");
    }
  }

  /** The group of the probe's key, unless the table has no room for it or for what it may add. */
  private @Nullable Group find(Tuple row) {
    if (isFull()) {
      return null;
    }
    Group group = capacity == 1 ? null : byKey.get(probe);
    if (group != null || used == capacity) {
      return group;
    }
    group = take();
    int before = group.key.bytes.array().length;
    group.key.bytes.clear();
    group.key.bytes.put(probe.bytes.array(), 0, probe.bytes.size());
    grow(group.key.bytes.array().length - before);
    for (int i = 0; i < keys.length; i++) {
      group.result.copyValue(i, row, keys[i]);
    }
    if (capacity > 1) {
      byKey.put(group.key, group);
    }
    return group;
  }

  private Group take() {
    if (used == groups.size()) {
      groups.add(new Group());
    }
    return groups.get(used++);
  }

  private final class Group {
    final GroupKey key = new GroupKey();
    final Tuple result = new Tuple(schema);
    final Accumulator[] accumulators =
        factories.stream().map(Supplier::get).toArray(Accumulator[]::new);
  }

  private static final class GroupKey {
    final ByteSink bytes = new ByteSink(0);

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof GroupKey that
          && Arrays.equals(
              bytes.array(), 0, bytes.size(), that.bytes.array(), 0, that.bytes.size());
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = 0; i < bytes.size(); i++) {
        // A small multiplier would give many numbers one hash.
        hash = hash * 0x01000193 + bytes.array()[i];
      }
      return hash;
    }
  }
}
