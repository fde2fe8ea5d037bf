package dev.inlay.tuple;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.memory.Claims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Typed values by position, from 0: the columns of a {@link Tuple}, or the elements of a {@link
 * ValueList}. They are held as primitives and byte slices, and overwritten in place.
 *
 * <p>{@link #get} and {@link #set} take any type as a Java object, and {@code set} checks that it
 * fits. The other accessors go by the type's {@link Storage} and make no object. Their getters
 * throw {@link IllegalStateException} for a null or for another storage, and their setters trust
 * the caller to keep within the type's range. Not thread-safe.
 */
public abstract sealed class Values permits Tuple, ValueList {
  /** In four arrays, which exist at half their size too while they grow. */
  private static final long BYTES_PER_PLACE = 30;

  private static final byte[] NO_BYTES = {};

  /** What each position holds now; {@code NONE} is null. One load checks both null and type. */
  private byte[] held;

  /** A long, a double's bits, or a slice's offset and length. */
  private long[] slots;

  private byte[][] arrays;
  private @Nullable Object[] reusable;

  private final Storage[] declared;

  /** Maps a position to its entry in {@link #declared}: a list has one entry for all. */
  private final int declaredMask;

  private static final byte NONE = 0;
  private static final byte LONG = 1;
  private static final byte DOUBLE = 2;
  private static final byte BYTES = 3;
  private static final byte LIST = 4;
  private static final byte STRUCT = 5;
  private static final Storage[] STORAGE_OF_KIND = {
    Storage.NONE, Storage.LONG, Storage.DOUBLE, Storage.BYTES, Storage.LIST, Storage.STRUCT
  };

  Values(Storage[] declared, int declaredMask, int capacity) {
    this.declared = declared;
    this.declaredMask = declaredMask;
    held = new byte[capacity];
    slots = new long[capacity];
    arrays = new byte[capacity][];
    reusable = new Object[capacity];
  }

  /** The number of values. */
  public abstract int size();

  /** The name, type and nullability of the value at a position. */
  public abstract Column column(int position);

  /** Whether the value is null. */
  public final boolean isNull(int position) {
    return held[position] == NONE;
  }

  /** Makes the value null. */
  public final void setNull(int position) {
    held[position] = NONE;
  }

  /** An integer, or the stored form of a boolean, date, time or short decimal: see {@link Kind}. */
  public final long getLong(int position) {
    requireHeld(position, LONG);
    return slots[position];
  }

  /** Sets what {@link #getLong} returns. */
  public final void setLong(int position, long value) {
    hold(position, LONG);
    slots[position] = value;
  }

  /** As {@link #getLong}, for a value that fits 32 bits. */
  public final int getInt(int position) {
    return Math.toIntExact(getLong(position));
  }

  /** A boolean. */
  public final boolean getBoolean(int position) {
    return getLong(position) != 0;
  }

  /** Sets a boolean. */
  public final void setBoolean(int position, boolean value) {
    setLong(position, value ? 1 : 0);
  }

  /** A double or a float. */
  public final double getDouble(int position) {
    requireHeld(position, DOUBLE);
    return Double.longBitsToDouble(slots[position]);
  }

  /** Sets a double or a float. */
  public final void setDouble(int position, double value) {
    hold(position, DOUBLE);
    slots[position] = Double.doubleToRawLongBits(value);
  }

  /** A float. */
  public final float getFloat(int position) {
    return (float) getDouble(position);
  }

  /** The array that holds the value's bytes. Do not write to it. */
  public final byte[] bytesArray(int position) {
    requireHeld(position, BYTES);
    return arrays[position];
  }

  /** Where the value starts in {@link #bytesArray}. */
  public final int bytesOffset(int position) {
    requireHeld(position, BYTES);
    return (int) (slots[position] >>> Integer.SIZE);
  }

  /** How many bytes the value has. */
  public final int bytesLength(int position) {
    requireHeld(position, BYTES);
    return (int) slots[position];
  }

  /** Sets the value to a copy of these bytes. Text has to be valid UTF-8. */
  public final void setBytes(int position, byte[] source, int offset, int length) {
    byte[] own = reusable[position] instanceof byte[] kept ? kept : NO_BYTES;
    if (own.length < length) {
      requireDeclared(position, BYTES);
      own = new byte[length + (length >> 2)];
      reusable[position] = own;
    }
    System.arraycopy(source, offset, own, 0, length);
    borrowBytes(position, own, 0, length);
  }

  /** As {@link #setBytes} without the copy: the value is good until the caller reuses the array. */
  public final void borrowBytes(int position, byte[] source, int offset, int length) {
    hold(position, BYTES);
    // Most rows borrow from the same array as the last, and a reference store costs a GC barrier.
    if (arrays[position] != source) {
      arrays[position] = source;
    }
    slots[position] = (long) offset << Integer.SIZE | length;
  }

  /** Text, as a new string. */
  public final String getString(int position) {
    return new String(bytesArray(position), bytesOffset(position), bytesLength(position), UTF_8);
  }

  /** Sets text. */
  public final void setString(int position, String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    borrowBytes(position, utf8, 0, utf8.length);
  }

  /** A list's elements or a map's entries, in place. */
  public final ValueList getList(int position) {
    requireHeld(position, LIST);
    return list(position);
  }

  /** Makes the value an empty list or map, and returns it to be filled. */
  public final ValueList startList(int position) {
    hold(position, LIST);
    ValueList list = list(position);
    list.clear();
    return list;
  }

  /** A struct's fields, in place. */
  public final Tuple getStruct(int position) {
    requireHeld(position, STRUCT);
    return struct(position);
  }

  /** Makes the value a struct of nulls, and returns it to be filled. */
  public final Tuple startStruct(int position) {
    hold(position, STRUCT);
    Tuple struct = struct(position);
    struct.clear();
    return struct;
  }

  /** The value as an object of its own, of the class that its {@link Kind} names. */
  public final @Nullable Object get(int position) {
    return isNull(position) ? null : Boxing.box(this, position);
  }

  /**
   * Sets the value from the class that its {@link Kind} names, or from any number that fits.
   *
   * @throws IllegalArgumentException if the type cannot hold the value
   */
  public final void set(int position, @Nullable Object value) {
    if (value == null) {
      setNull(position);
    } else {
      Unboxing.unbox(value, this, position);
    }
  }

  /** Copies a value of the same type from another row or list. */
  public final void copyValue(int position, Values source, int sourcePosition) {
    byte kind = source.held[sourcePosition];
    if (kind == LONG || kind == DOUBLE) {
      hold(position, kind);
      slots[position] = source.slots[sourcePosition];
    } else {
      copyOther(position, source, sourcePosition);
    }
  }

  /** Apart from the numbers, so that their copy is small enough to be inlined. */
  private void copyOther(int position, Values source, int sourcePosition) {
    if (source.held == held && sourcePosition == position) {
      // Onto itself: a list would be emptied before it is read.
      return;
    }
    switch (source.held[sourcePosition]) {
      case BYTES ->
          setBytes(
              position,
              source.bytesArray(sourcePosition),
              source.bytesOffset(sourcePosition),
              source.bytesLength(sourcePosition));
      case LIST -> {
        ValueList from = source.getList(sourcePosition);
        ValueList to = startList(position);
        for (int i = 0; i < from.size(); i++) {
          to.copyValue(to.add(), from, i);
        }
      }
      case STRUCT -> startStruct(position).copyFrom(source.getStruct(sourcePosition));
      default -> setNull(position);
    }
  }

  /** Every value, as {@link #get} gives it. */
  public final List<@Nullable Object> toList() {
    List<@Nullable Object> all = new ArrayList<>(size());
    for (int i = 0; i < size(); i++) {
      all.add(get(i));
    }
    return all;
  }

  /** Equal values at every position. As for {@link Double#equals}, NaN equals NaN. */
  @Override
  public final boolean equals(@Nullable Object other) {
    if (!(other instanceof Values that) || getClass() != that.getClass() || size() != that.size()) {
      return false;
    }
    for (int i = 0; i < size(); i++) {
      if (!column(i).type().equals(that.column(i).type()) || !sameValue(that, i)) {
        return false;
      }
    }
    return true;
  }

  /** The same in every JVM, so Hadoop's default partitioner may use it. */
  @Override
  public final int hashCode() {
    int hash = 1;
    for (int i = 0; i < size(); i++) {
      hash = 31 * hash + valueHash(i);
    }
    return hash;
  }

  @Override
  public final String toString() {
    return Arrays.deepToString(toList().toArray());
  }

  final void setAllNull(int count) {
    Arrays.fill(held, 0, count, NONE);
  }

  final void ensureCapacity(int count) {
    if (count > held.length) {
      int capacity = Math.max(count, 2 * held.length);
      Claims.claim(
          Claims.Use.ELEMENTS,
          capacity * BYTES_PER_PLACE,
          () -> "A list of " + count + " elements or more");
      held = Arrays.copyOf(held, capacity);
      slots = Arrays.copyOf(slots, capacity);
      arrays = Arrays.copyOf(arrays, capacity);
      reusable = Arrays.copyOf(reusable, capacity);
    }
  }

  private boolean sameValue(Values that, int i) {
    return held[i] == that.held[i]
        && switch (held[i]) {
          case LONG -> slots[i] == that.slots[i];
          case DOUBLE -> Double.compare(getDouble(i), that.getDouble(i)) == 0;
          case BYTES ->
              Arrays.equals(
                  arrays[i],
                  bytesOffset(i),
                  bytesOffset(i) + bytesLength(i),
                  that.arrays[i],
                  that.bytesOffset(i),
                  that.bytesOffset(i) + that.bytesLength(i));
          case LIST -> list(i).equals(that.list(i));
          case STRUCT -> struct(i).equals(that.struct(i));
          default -> true;
        };
  }

  private int valueHash(int i) {
    return switch (held[i]) {
      case LONG -> Long.hashCode(slots[i]);
      // Adding zero turns -0.0 into 0.0: they are one key, so they belong to one reducer.
      case DOUBLE -> Double.hashCode(getDouble(i) + 0.0);
      case BYTES -> {
        int hash = 1;
        for (int at = bytesOffset(i), end = at + bytesLength(i); at < end; at++) {
          hash = 31 * hash + arrays[i][at];
        }
        yield hash;
      }
      case LIST -> list(i).hashCode();
      case STRUCT -> struct(i).hashCode();
      default -> 0;
    };
  }

  private ValueList list(int position) {
    if (reusable[position] instanceof ValueList kept) {
      return kept;
    }
    ValueList list = new ValueList(column(position).type().element());
    reusable[position] = list;
    return list;
  }

  private Tuple struct(int position) {
    if (reusable[position] instanceof Tuple kept) {
      return kept;
    }
    Tuple struct = new Tuple(column(position).type().fields());
    reusable[position] = struct;
    return struct;
  }

  private void requireHeld(int position, byte wanted) {
    if (held[position] != wanted) {
      throw isNull(position)
          ? new IllegalStateException("\"" + column(position).name() + "\" is null.")
          : wrongAccessor(position);
    }
  }

  /** A position mostly holds what it held in the last row, which was checked then. */
  private void hold(int position, byte kind) {
    if (held[position] != kind) {
      requireDeclared(position, kind);
      held[position] = kind;
    }
  }

  private void requireDeclared(int position, byte kind) {
    if (declared[position & declaredMask] != STORAGE_OF_KIND[kind]) {
      throw wrongAccessor(position);
    }
  }

  private IllegalStateException wrongAccessor(int position) {
    Column column = column(position);
    return new IllegalStateException(
        "\"%s\" is of type %s: use the accessors for %s."
            .formatted(column.name(), column.type(), column.type().storage()));
  }
}
