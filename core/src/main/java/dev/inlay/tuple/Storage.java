package dev.inlay.tuple;

/** How a value is held in a row, and so which accessors of {@link Values} make no object for it. */
public enum Storage {
  /** Always null. */
  NONE,
  /** {@link Values#getLong(int)}. */
  LONG,
  /** {@link Values#getDouble(int)}. */
  DOUBLE,
  /** {@link Values#bytesArray}, {@link Values#bytesOffset} and {@link Values#bytesLength}. */
  BYTES,
  /** {@link Values#getList(int)}. */
  LIST,
  /** {@link Values#getStruct(int)}. */
  STRUCT
}
