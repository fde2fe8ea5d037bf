package dev.inlay.output.parquet.internal.page;

import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.ByteSource;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** A column of text, bytes, UUIDs or long decimals. */
final class BinaryColumn extends LeafColumn {
  private final Kind kind;

  /** The bytes of every value; 0 if that varies. */
  private final int fixedLength;

  private BinaryValues values = new BinaryValues();
  private final BinaryDictionary dictionary = new BinaryDictionary();

  BinaryColumn(Type type, ColumnDescriptor descriptor, PageWorkspace workspace, int dictionary) {
    super(descriptor, workspace, dictionary);
    kind = type.kind();
    fixedLength = descriptor.getPrimitiveType().getTypeLength();
  }

  @Override
  int valueCount() {
    return values.count();
  }

  @Override
  void read(ByteSource in) {
    int length = kind == Kind.UUID ? fixedLength : (int) in.nextZigzag();
    add(in.array(), in.skip(length), length);
  }

  private void add(byte[] bytes, int from, int length) {
    if (kind != Kind.DECIMAL) {
      values.add(bytes, from, length);
      return;
    }
    int sign = length > 0 && bytes[from] < 0 ? -1 : 0;
    for (int i = length - fixedLength; i < length; i++) {
      values.bytes.put(i < 0 ? sign : bytes[from + i]);
    }
    values.endValue();
  }

  @Override
  int addValues(ColumnVector column, int[] order, int from, int to) {
    long[] slices = workspace.numbers(to - from);
    int count = column.gather(order, from, to, slices, 0);
    byte[] bytes = column.bytes().array();
    if (kind == Kind.DECIMAL) {
      for (int i = 0; i < count; i++) {
        add(bytes, Slices.offset(slices[i]), Slices.length(slices[i]));
      }
    } else {
      values.addAll(slices, count, bytes);
    }
    return count;
  }

  @Override
  boolean index(int mostEntries, long[] indexes) {
    int most = Math.min(mostEntries, mostDictionaryBytes / Long.BYTES);
    return dictionary.index(values, most, mostDictionaryBytes, indexes);
  }

  @Override
  Encoding writeValues(ByteSink out) {
    values.writePlain(fixedLength > 0, out);
    return Encoding.PLAIN;
  }

  @Override
  boolean bound(Statistics<?> statistics, long @Nullable [] indexes) {
    boolean fewEntries = dictionarySize() < values.count() / 8;
    return bound(
        statistics,
        indexes != null && fewEntries ? dictionary.entriesAmong(indexes, values.count()) : values);
  }

  private boolean bound(Statistics<?> statistics, BinaryValues values) {
    // A decimal is signed; the rest compare as unsigned bytes.
    long flip = kind == Kind.DECIMAL ? 0 : Long.MIN_VALUE;
    int least = values.extreme(flip, -1);
    int greatest = values.extreme(flip, 1);
    Binary upper = shortened(values, greatest);
    statistics.updateStats(shortened(values, least));
    statistics.updateStats(upper);
    // No short value is above one that starts with many greatest bytes.
    return BinaryTruncator.getTruncator(descriptor.getPrimitiveType())
            .truncateMax(upper, STATISTIC_BYTES)
            .length()
        <= STATISTIC_BYTES;
  }

  /** Enough of a value for the file writer to cut it to a bound, and no partial character. */
  private Binary shortened(BinaryValues values, int index) {
    byte[] bytes = values.bytes.array();
    int start = values.start(index);
    int length = Math.min(values.length(index), 2 * STATISTIC_BYTES);
    while (kind.isText() && length < values.length(index) && bytes[start + length] < -64) {
      length++;
    }
    return Binary.fromConstantByteArray(Arrays.copyOfRange(bytes, start, start + length));
  }

  @Override
  int dictionarySize() {
    return dictionary.entries.count();
  }

  @Override
  public long dictionaryBytes() {
    return dictionary.entries.bytes.size() + (long) Integer.BYTES * dictionarySize();
  }

  @Override
  void writeDictionary(ByteSink out) {
    dictionary.entries.writePlain(fixedLength > 0, out);
  }

  @Override
  void addValuesTo(BloomFilterBuilder filter) {
    for (int i = 0; i < values.count(); i++) {
      filter.add(values.bytes.array(), values.start(i), values.length(i));
    }
  }

  @Override
  void clearValues() {
    values.truncate(0);
  }

  @Override
  public long spareBytes() {
    return values.capacity();
  }

  @Override
  public void dropBuffers() {
    values = new BinaryValues();
  }

  @Override
  void startChunk() {
    dictionary.clear();
  }

  @Override
  int plainBytes() {
    return Integer.BYTES + fixedLength;
  }
}
