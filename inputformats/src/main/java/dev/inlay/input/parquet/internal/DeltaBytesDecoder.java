package dev.inlay.input.parquet.internal;

import dev.inlay.error.DataException;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;

/** The DELTA_BYTE_ARRAY encoding: each value is a prefix of the one before, and a suffix. */
final class DeltaBytesDecoder implements Decoder {
  private final DeltaDecoder prefixes;
  private final Decoder suffixes;
  private final ByteSink batch = new ByteSink();
  private final ByteSink previous;
  private long[] shared = new long[0];

  /** Takes the last value of the page before, since parquet-mr before 1.8 relied on it. */
  DeltaBytesDecoder(PageBytes page, ByteSink previous) throws DataException {
    this.previous = previous;
    prefixes = DeltaDecoder.takeFrom(page);
    suffixes = ofLengths(page);
  }

  /** The DELTA_LENGTH_BYTE_ARRAY encoding: all the lengths, then all the bytes. */
  static Decoder ofLengths(PageBytes page) throws DataException {
    DeltaDecoder lengths = DeltaDecoder.takeFrom(page);
    return (values, count) -> {
      lengths.read(values, count);
      for (int i = 0; i < count; i++) {
        values[i] = Slices.of(page.take(values[i]), (int) values[i]);
      }
      return page.array();
    };
  }

  @Override
  public byte[] read(long[] values, int count) throws DataException {
    if (shared.length < count) {
      shared = new long[count];
    }
    prefixes.read(shared, count);
    byte[] array = suffixes.read(values, count);
    batch.clear();
    for (int i = 0; i < count; i++) {
      if (shared[i] < 0 || shared[i] > previous.size()) {
        throw ParquetFile.damaged("a value shares more with the one before than that has");
      }
      previous.setSize((int) shared[i]);
      previous.put(array, Slices.offset(values[i]), Slices.length(values[i]));
      values[i] = Slices.of(batch.size(), previous.size());
      batch.put(previous.array(), 0, previous.size());
    }
    return batch.array();
  }
}
