package dev.inlay.tuple;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.inlay.internal.codec.KryoTuples;
import java.io.ObjectStreamException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One row of a {@link Schema}. Readers hand out the same tuple again and again, and its text points
 * into their buffers, so {@link #copy} a row that has to outlive the next read.
 *
 * <pre>{@code
 * Tuple star = Tuple.of(Schema.parse("id:long,name:string"), 7, "Vega");
 * long id = star.getLong(0);
 * star.set("name", null);
 * }</pre>
 *
 * <p>Java serialization and Kryo both write a tuple compactly, with no setup. A MapReduce job uses
 * {@link dev.inlay.shuffle.TupleShuffle} instead.
 */
@DefaultSerializer(KryoTuples.class)
public final class Tuple extends Values implements Serializable {
  private static final long serialVersionUID = 1;

  private final Schema schema;

  /** A row of nulls. */
  public Tuple(Schema schema) {
    super(schema.storage, -1, schema.size());
    this.schema = schema;
  }

  /** A row with one value for each column, as {@link #set} takes them. */
  public static Tuple of(Schema schema, @Nullable Object... values) {
    if (values.length != schema.size()) {
      throw new IllegalArgumentException(values.length + " values for the columns " + schema);
    }
    Tuple row = new Tuple(schema);
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    return row;
  }

  /** The row's columns. */
  public Schema schema() {
    return schema;
  }

  @Override
  public int size() {
    return schema.size();
  }

  @Override
  public Column column(int position) {
    return schema.column(position);
  }

  /** Makes every value null. */
  public void clear() {
    setAllNull(size());
  }

  /** A row with the same values that shares nothing with this one. */
  public Tuple copy() {
    Tuple copy = new Tuple(schema);
    copy.copyFrom(this);
    return copy;
  }

  /** Copies every value, by position, from a row of the same types. */
  public void copyFrom(Tuple source) {
    for (int i = 0; i < size(); i++) {
      copyValue(i, source, i);
    }
  }

  /** {@link #isNull(int)} by name. */
  public boolean isNull(String name) {
    return isNull(schema.position(name));
  }

  /** {@link #get(int)} by name. */
  public @Nullable Object get(String name) {
    return get(schema.position(name));
  }

  /** {@link #getBoolean(int)} by name. */
  public boolean getBoolean(String name) {
    return getBoolean(schema.position(name));
  }

  /** {@link #getInt(int)} by name. */
  public int getInt(String name) {
    return getInt(schema.position(name));
  }

  /** {@link #getLong(int)} by name. */
  public long getLong(String name) {
    return getLong(schema.position(name));
  }

  /** {@link #getFloat(int)} by name. */
  public float getFloat(String name) {
    return getFloat(schema.position(name));
  }

  /** {@link #getDouble(int)} by name. */
  public double getDouble(String name) {
    return getDouble(schema.position(name));
  }

  /** {@link #getString(int)} by name. */
  public String getString(String name) {
    return getString(schema.position(name));
  }

  /** {@link #getList(int)} by name. */
  public ValueList getList(String name) {
    return getList(schema.position(name));
  }

  /** {@link #getStruct(int)} by name. */
  public Tuple getStruct(String name) {
    return getStruct(schema.position(name));
  }

  /** {@link #set(int, Object)} by name. */
  public void set(String name, @Nullable Object value) {
    set(schema.position(name), value);
  }

  private Object writeReplace() throws ObjectStreamException {
    return new SerializedTuple(this);
  }
}
