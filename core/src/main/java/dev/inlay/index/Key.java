package dev.inlay.index;

import dev.inlay.internal.value.ValueOrder;
import dev.inlay.tuple.Tuple;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a row's index columns, or of the first few, as {@link Tuple#get} gives them.
 * Immutable.
 *
 * <p>Keys compare in index order: column by column, null first, NaN last, -0.0 equal to 0.0, text
 * by code point, and numbers by value whatever their class. Two keys are equal if neither comes
 * first.
 */
public final class Key implements Comparable<Key>, Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable Object[] values;

  private Key(@Nullable Object[] values) {
    this.values = values;
  }

  /** A key of these values. */
  public static Key of(@Nullable Object... values) {
    return new Key(values.clone());
  }

  /** The values at these positions of a row. */
  public static Key from(Tuple row, int[] positions) {
    @Nullable Object[] values = new Object[positions.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = ValueOrder.keyValue(row, positions[i]);
    }
    return new Key(values);
  }

  /** The number of values. */
  public int size() {
    return values.length;
  }

  /** The value at a position, from 0. */
  public @Nullable Object get(int position) {
    return values[position];
  }

  /** The values, in order. */
  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** The first {@code count} values, or all if there are fewer. */
  public Key prefix(int count) {
    return count >= size() ? this : new Key(Arrays.copyOf(values, count));
  }

  /** Compares on the columns that both keys have, so a key ties with its own prefix. */
  public int comparePrefix(Key other) {
    for (int i = 0; i < Math.min(size(), other.size()); i++) {
      int order = ValueOrder.compare(values[i], other.values[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public int compareTo(Key other) {
    int order = comparePrefix(other);
    return order != 0 ? order : Integer.compare(size(), other.size());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Key that) || size() != that.size()) {
      return false;
    }
    for (int i = 0; i < size(); i++) {
      if (!ValueOrder.comparable(values[i], that.values[i])) {
        return false;
      }
    }
    return comparePrefix(that) == 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(Arrays.stream(values).mapToInt(ValueOrder::hash).toArray());
  }

  @Override
  public String toString() {
    return Arrays.deepToString(values);
  }
}
