package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;

/** The values of a page, a batch at a time: numbers as their bits, and bytes as {@link Slices}. */
interface Decoder {
  byte[] NO_BYTES = {};

  /** Fills the first places of {@code values}, and returns the array that any slices are of. */
  byte[] read(long[] values, int count) throws DataException;
}
